"""What is taken out of a study before it is shared."""
