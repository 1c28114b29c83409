"""A study's pages, its authors' own among them, and several studies as one site."""
