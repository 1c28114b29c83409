"""Coefficients of agreement between coders."""
