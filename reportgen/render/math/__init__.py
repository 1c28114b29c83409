"""Formulas in each notation: MathML, LaTeX and plain text."""
