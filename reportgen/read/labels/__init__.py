"""From cells as they were typed to labels: spellings, aliases, sets and models' replies."""
