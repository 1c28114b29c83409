"""Each coder against the rest, for any number of coders at once."""
