"""One of a bundle's CSV files, from which only checked codes and numbers come."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reportgen.model.arrays import Flags, Ints, Texts
from reportgen.publish.archive import ArchiveError
from reportgen.publish.bundle.layout import RATER_COLUMNS, RaterRecord
from reportgen.read.files.formulas import as_typed


def member(members: Mapping[str, bytes], name: str) -> bytes:
    if name not in members:
        raise ArchiveError(f"it holds no {name}")
    return members[name]


@dataclass(frozen=True)
class CheckedCsv:
    """The rows of a CSV file in a bundle. A cell that is out of place raises `ArchiveError`."""

    name: str
    frame: pd.DataFrame

    @classmethod
    def of(cls, members: Mapping[str, bytes], name: str) -> CheckedCsv:
        """Texts are left unread: no number depends on them."""
        content = io.BytesIO(member(members, name))
        try:
            frame = pd.read_csv(
                content,
                dtype=object,
                na_filter=False,
                index_col=False,
                encoding="utf-8-sig",
                usecols=lambda column: column != "text",
            )
        except ValueError:
            raise ArchiveError(f"{name} is not CSV in UTF-8") from None
        return cls(name, frame)

    def __len__(self) -> int:
        return len(self.frame)

    def where(self, keep: Flags) -> CheckedCsv:
        return CheckedCsv(self.name, self.frame[keep])

    def texts(self, column: str) -> Texts:
        place, cells = self._distinct(column)
        return np.array(cells, dtype=object)[place]

    def codes(self, column: str, names: Sequence[str]) -> Ints:
        """Each cell's position among the names."""
        place, cells = self._distinct(column)
        known = {name: code for code, name in enumerate(names)}
        codes = np.array([known.get(cell, -1) for cell in cells], dtype=int)[place]
        self.require(codes >= 0, f"its {column} is not one that the settings list")
        return codes

    def numbers(self, column: str, least: int, most: int | Ints) -> Ints:
        place, cells = self._distinct(column)
        read = [int(cell) if cell.isdecimal() and len(cell) < 16 else -1 for cell in cells]
        numbers = np.array(read, dtype=int)[place]
        self.require((least <= numbers) & (numbers <= most), f"its {column} is out of range")
        return numbers

    def positions(self, column: str, size: int) -> Ints:
        """Of things that the file numbers from 1."""
        return self.numbers(column, 1, size) - 1

    def raters(self, listed: Sequence[RaterRecord]) -> Ints:
        """Each row's position among the raters."""
        known = {rater.cells: code for code, rater in enumerate(listed)}
        rows = zip(*map(self.texts, RATER_COLUMNS), strict=True)
        codes = np.array([known.get(row, -1) for row in rows], dtype=int)
        self.require(codes >= 0, "its rater is not one that the settings list")
        return codes

    def require(self, holds: Flags, otherwise: str) -> None:
        if not holds.all():
            row = self.frame.index[int(holds.argmin())] + 2
            raise ArchiveError(f"in {self.name}, row {row} is wrong: {otherwise}")

    def _distinct(self, column: str) -> tuple[Ints, list[str]]:
        if column not in self.frame:
            raise ArchiveError(f'{self.name} has no column "{column}"')
        place, cells = pd.factorize(self.frame[column].fillna(""))
        return place, list(map(as_typed, cells))
