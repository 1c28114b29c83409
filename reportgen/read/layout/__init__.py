"""What each sheet, row and column is, and whose labels it holds."""
