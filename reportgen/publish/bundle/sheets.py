"""A bundle's CSV and JSON files: written from rows and records, and read with every check."""

from __future__ import annotations

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from pydantic import ValidationError

from reportgen.model.arrays import Flags, Ints, Texts
from reportgen.model.ratings import Rater
from reportgen.publish.archive import ArchiveError
from reportgen.publish.bundle.layout import RATER_COLUMNS, Record
from reportgen.read.files.formulas import as_typed
from reportgen.render.downloads.results import stacked_csv

Members = Mapping[str, bytes]
Parsed = TypeVar("Parsed", bound=Record)
Block = dict[str, Any]
"""Some rows of a file, by column. A text in place of an array stands in all of them."""


def csv_of(blocks: Sequence[Block]) -> bytes:
    def filled(block: Block) -> Block:
        size = max(len(column) for column in block.values() if not isinstance(column, str))
        return {k: np.full(size, v, object) if isinstance(v, str) else v for k, v in block.items()}

    return stacked_csv([filled(block) for block in blocks])


def rater_cells(rater: Rater) -> dict[str, str]:
    cells = (rater.name, rater.role, rater.round or "", rater.run or "")
    return dict(zip(RATER_COLUMNS, cells, strict=True))


def record(members: Members, name: str, kind: type[Parsed]) -> Parsed:
    try:
        return kind.model_validate_json(_member(members, name))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        where = f" at {place}" if place else ""
        raise ArchiveError(f"{name} is wrong{where}: {first['msg']}") from None


def _member(members: Members, name: str) -> bytes:
    if name not in members:
        raise ArchiveError(f"it holds no {name}")
    return members[name]


@dataclass(frozen=True)
class CheckedCsv:
    """The rows of a CSV file in a bundle. A cell that is out of place raises `ArchiveError`."""

    name: str
    frame: pd.DataFrame

    @classmethod
    def of(cls, members: Members, name: str) -> CheckedCsv:
        """Texts are left unread: no number depends on them."""
        content = io.BytesIO(_member(members, name))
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
        return self._read(column, str, object)

    def values(self, column: str) -> list[float | str | None]:
        """Each cell as a number where it is one."""
        return self._read(column, _value, object).tolist()

    def codes(self, column: str, names: Sequence[str]) -> Ints:
        """Each cell's position among the names."""
        known = {name: code for code, name in enumerate(names)}
        codes = self._read(column, lambda cell: known.get(cell, -1), int)
        self.require(codes >= 0, f"its {column} is not one that the settings list")
        return codes

    def numbers(self, column: str, least: int, most: int | Ints) -> Ints:
        numbers = self._read(column, lambda c: int(c) if c.isdecimal() and len(c) < 16 else -1, int)
        self.require((least <= numbers) & (numbers <= most), f"its {column} is out of range")
        return numbers

    def positions(self, column: str, size: int) -> Ints:
        """Of things that the file numbers from 1."""
        return self.numbers(column, 1, size) - 1

    def raters(self, listed: Sequence[Rater]) -> Ints:
        """Each row's position among the raters."""
        known = {tuple(rater_cells(rater).values()): code for code, rater in enumerate(listed)}
        rows = zip(*map(self.texts, RATER_COLUMNS), strict=True)
        codes = np.array([known.get(row, -1) for row in rows], dtype=int)
        self.require(codes >= 0, "its rater is not one that the settings list")
        return codes

    def require(self, holds: Flags, otherwise: str) -> None:
        if not holds.all():
            row = self.frame.index[int(holds.argmin())] + 2
            raise ArchiveError(f"in {self.name}, row {row} is wrong: {otherwise}")

    def _read(self, column: str, read: Callable[[str], object], kind: type) -> Any:
        """Each distinct cell is read once."""
        if column not in self.frame:
            raise ArchiveError(f'{self.name} has no column "{column}"')
        place, cells = pd.factorize(self.frame[column].fillna(""))
        return np.array([read(as_typed(cell)) for cell in cells], dtype=kind)[place]


def _value(cell: str) -> float | str | None:
    try:
        return float(cell)
    except ValueError:
        return cell or None
