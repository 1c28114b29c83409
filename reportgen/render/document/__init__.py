"""What a report says, as a tree of blocks with no format, and the way from a template to it."""
