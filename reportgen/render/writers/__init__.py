"""Blocks as text, in one format each. A writer escapes users' text at the last moment."""
