"""Opening and decoding files, the limits on them, and places in them for messages."""
