"""Lessons and practice problems."""
