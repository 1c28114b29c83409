"""Keeping a CSV cell from becoming a formula in a spreadsheet, and undoing that on reading."""

import re

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
# Apostrophes already there count too, so that every guard can be undone.
_FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")


def as_text(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would evaluate.

    >>> as_text("=1+1"), as_text("-0.5"), as_text("hedge")
    ("'=1+1", '-0.5', 'hedge')
    """
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def as_typed(cell: str) -> str:
    """The inverse of `as_text`.

    >>> as_typed("'=1+1"), as_typed("'tis")
    ('=1+1', "'tis")
    """
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell
