"""Models against each other, and against the coders."""
