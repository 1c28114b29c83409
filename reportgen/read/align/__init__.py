"""Which rows, words and documents of different files are the same."""
