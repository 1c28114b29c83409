"""Two raters on a scale: how closely their values go together, and how far apart they lie."""
