"""Adjudication worksheets: what their rows hold, and which item each is for when it comes back."""
