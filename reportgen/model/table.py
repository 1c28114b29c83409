"""A table with no format: the writers decide what each kind of cell looks like."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

Cells = Sequence[Any] | NDArray[Any]


def name_slug(text: str, whole: bool = False) -> str:
    """A word as it stands in the name of a table or figure, cut short unless it is the `whole`.

    >>> name_slug("GPT 4o (mini)"), name_slug("+")
    ('gpt-4o-mini', 'x')
    """
    slug = "-".join(re.findall(r"[^\W_]+", text.casefold())) or "x"
    return slug if whole else slug.encode()[:40].decode(errors="ignore").rstrip("-")


@dataclass(frozen=True, eq=False)
class Column:
    """`symbol` is what the formulas call these cells, and `total` stands beneath them."""

    title: str
    cells: Cells
    symbol: str | None = None
    total: Any = None


def summed(title: str, cells: NDArray[Any], symbol: str | None = None) -> Column:
    return Column(title, cells, symbol, float(cells.sum()))


def numbered(title: str, rows: int) -> Column:
    return Column(title, [str(n + 1) for n in range(rows)])


@dataclass(frozen=True, eq=False)
class Table:
    """The first column names the rows.

    In a matrix, `across` says what the other columns are, and the diagonal is marked.
    """

    columns: tuple[Column, ...]
    across: str | None = None

    @classmethod
    def of(cls, *columns: Column | None) -> Table:
        return cls(tuple(column for column in columns if column))

    @classmethod
    def of_rows(cls, titles: Sequence[str], rows: Sequence[Sequence[Any]]) -> Table:
        return cls(tuple(Column(title, [row[n] for row in rows]) for n, title in enumerate(titles)))

    def __len__(self) -> int:
        return len(self.columns[0].cells)
