"""Rows of zeros and ones, as scikit-learn writes sets of labels, such as `[1, 0, 1]`."""

import re
from collections.abc import Collection, Sequence

_BITS = {"0": False, "0.0": False, "0.": False, "false": False}
_BITS |= {"1": True, "1.0": True, "1.": True, "true": True}
_ROW = re.compile(r"[\[(]?\s*([\w.]+([\s,;|]+[\w.]+)+)\s*[\])]?")


def bits_in(cell: str) -> list[bool] | None:
    """The cell's zeros and ones, if it holds two or more of them and nothing else."""
    found = _ROW.fullmatch(cell.replace('"', "")) if len(cell) < 20_000 else None
    words = re.split(r"[\s,;|]+", found[1].lower()) if found else []
    return [_BITS[word] for word in words] if words and set(words) <= _BITS.keys() else None


def indicated(cell: str, declared: Collection[str]) -> list[str] | None:
    """The declared labels that the row ticks. Where 0 and 1 are the labels, it may be a set."""
    bits = bits_in(cell)
    if bits is None or len(bits) != len(declared) or set(declared) == {"0", "1"}:
        return None
    return [label for label, ticked in zip(declared, bits, strict=True) if ticked]


def unreadable_row(cells: Sequence[str], declared: Collection[str]) -> int | None:
    """The position of a cell that is such a row, and that the declared labels do not fit."""
    filled = [cell for cell in cells if cell]
    rows = indicator_rows([bits_in(cell) for cell in filled])
    return next(
        (cells.index(filled[n]) for n in rows if indicated(filled[n], declared) is None), None
    )


def indicator_rows(cells: Sequence[Sequence[bool] | None]) -> list[int]:
    """Which cells cannot be sets of the labels 0 and 1. None stands for any other kind of cell.

    A row of two, such as `[1, 0]`, could be a set, unless all cells are like it. So could `1|1`,
    if somebody gave the same label twice, and `[0, 1]` throughout, from a constant model.
    """
    all_rows = all(cells) and any(list(bits or ()) != [False, True] for bits in cells)
    return [n for n, bits in enumerate(cells) if bits and (len(bits) > 2 or all_rows)]
