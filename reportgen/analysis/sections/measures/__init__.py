"""The further measures that some data call for. They add to other sections' pages."""
