"""What the commands print about a study."""
