"""The website: its MkDocs project, its folder and its preview."""
