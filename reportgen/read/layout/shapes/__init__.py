"""The shapes that a table can have. Each yields the ways to read a draft that fit it."""
