"""The panels of a layer of labels, which most tasks have and some sections look into."""
