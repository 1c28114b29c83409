"""From the arguments of `analyse` to what a study file would say."""

from __future__ import annotations

import glob
import os
from collections.abc import Collection, Iterable, Mapping, Set
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reportgen.model.errors import InputError
from reportgen.read import Options, is_study_file
from reportgen.read.config.request import STUDY_FILE
from reportgen.read.config.spec import SourceSpec, StudySpec
from reportgen.read.content.frames import POSITION, cell_text
from reportgen.read.files.text import is_file
from reportgen.read.formats import FORMATS

KINDS = ("annotations", "gold", "predictions")
_OF_A_SOURCE = SourceSpec.model_fields.keys() - StudySpec.model_fields.keys() - {"file"}


def as_request(source: Any, keywords: Mapping[str, Any]) -> tuple[list[str], Options]:
    """The study file, if there is one, and the keys and tables that are laid over it."""
    keys = {key: value for key, value in keywords.items() if value is not None}
    of_source = {key: keys.pop(key) for key in list(keys) if key in _OF_A_SOURCE}
    if isinstance(source, pd.DataFrame):
        source = _without_copies(source, keys)
        for kind, role in (("gold", "gold"), ("predictions", "models")):
            if _names_columns(keys.get(kind), source):
                of_source["columns"] = {**of_source.get("columns", {}), role: keys.pop(kind)}
    if source is None and not keys.keys() & {"annotations", "gold"} and is_file(Path(STUDY_FILE)):
        source = STUDY_FILE
    study_file = [str(source)] if _is_path(source) and is_study_file(source) else []
    if source is not None and not study_file:
        if "annotations" in keys:
            raise InputError("The annotations are given twice. Give them as one list.")
        keys["annotations"] = source
    if of_source and "annotations" not in keys:
        key = min(of_source)
        raise InputError(f'"{key}" belongs to one source. Give it as {{"file": …, "{key}": …}}.')
    tables = _Tables(keys.get("variables") or ())
    for kind in filter(keys.__contains__, KINDS):
        shared = of_source if kind == "annotations" else {}
        keys[kind] = [shared | one for one in tables.sources(kind, keys[kind])]
    if not study_file and "variables" not in keys:
        keys = _evident_scheme(tables.frames.values()) | keys
    return study_file, Options(keys=_as_text(keys), frames=tables.frames)


class _Tables:
    """Sets aside whatever is in memory, under names that stand for files."""

    def __init__(self, variables: Iterable[str]) -> None:
        self.variables = variables
        self.frames: dict[str, pd.DataFrame] = {}

    def sources(self, kind: str, given: Any) -> list[dict[str, Any]]:
        if isinstance(given, list | tuple) and given and all(map(_is_source, given)):
            return [source for one in given for source in self.sources(kind, one)]
        if isinstance(given, Mapping) and "file" not in given and given:
            by_name = all(map(_is_source if kind == "gold" else _holds_labels, given.values()))
            in_columns = kind == "annotations" and all(map(_is_column, given.values()))
            if by_name and not in_columns:
                each = (one if _is_stated(one) else {"file": one} for one in given.values())
                return [
                    self._source(kind, {"name": n, **one})
                    for n, one in zip(given, each, strict=True)
                ]
        return [self._source(kind, dict(given) if _is_stated(given) else {"file": given})]

    def _source(self, kind: str, source: dict[str, Any]) -> dict[str, Any]:
        given = source["file"]
        if isinstance(given, str | os.PathLike):
            return source
        if kind != "gold" and isinstance(given, pd.Series) and given.name is not None:
            source.setdefault("name", given.name)
        elif kind == "predictions" and not hasattr(given, "columns"):
            source.setdefault("name", "model")
        name = " ".join(filter(None, (kind, str(source.get("name", "")))))
        name += f" {len(self.frames) + 1}" * (name in self.frames)
        self.frames[name] = self._frame(kind, given, name)
        return source | {"file": name}

    def _frame(self, kind: str, given: Any, shown: str) -> pd.DataFrame:
        if isinstance(given, pd.DataFrame):
            return given
        try:
            if hasattr(given, "columns"):  # The table of another library, such as Polars.
                return pd.DataFrame({name: list(given[name]) for name in given.columns})
            if kind == "annotations" and not isinstance(given, pd.Series):
                return pd.DataFrame(given)
            if isinstance(given, Set) or not isinstance(given, Iterable):
                raise TypeError(f"it is of type {type(given).__name__}")
            column = pd.Series(given)
            if not isinstance(given, pd.Series | Mapping):
                column.index.name = POSITION
        except (TypeError, ValueError) as error:
            raise InputError(
                f"{shown}: this is no table or column ({error}). Give a path, a DataFrame, a "
                "Series or a list."
            ) from None
        return column.to_frame(column.name if str(column.name) in self.variables else "label")


def _each(given: Any) -> list[Any]:
    if isinstance(given, Mapping):
        return list(given.values())
    return list(given) if isinstance(given, list | tuple) else [given]


def _names_columns(given: Any, frame: pd.DataFrame) -> bool:
    """Whether these are names of the frame's columns, rather than files or a label per row."""
    names = _each(given)
    fits = all(isinstance(n, str) and n in frame.columns and not _is_path(n) for n in names)
    return fits and 0 < len(names) == len(set(names)) != len(frame)


def _without_copies(frame: pd.DataFrame, keys: Mapping[str, Any]) -> pd.DataFrame:
    """A column that is also given as gold or as a model's is no coder's, unless `coders` says."""
    copies = [
        one.name
        for kind in KINDS[1:]
        for one in _each(keys.get(kind))
        if isinstance(one, pd.Series)
        and one.name in frame.columns
        and one.name not in _each(keys.get("coders"))
        and one.equals(frame[one.name])
    ]
    return frame.drop(columns=copies) if frame.shape[1] - len(set(copies)) > 1 else frame


def _is_path(given: Any) -> bool:
    if not isinstance(given, str):
        return isinstance(given, os.PathLike)
    suffixes = (".yml", ".yaml", *(suffix for known in FORMATS for suffix in known.suffixes))
    in_folder = "/" in given and glob.has_magic(given)
    return given.lower().endswith(suffixes) or in_folder or os.path.exists(given)  # noqa: PTH110


def _is_stated(given: Any) -> bool:
    return isinstance(given, Mapping) and "file" in given


def _is_source(given: Any) -> bool:
    return _is_path(given) or _is_stated(given) or isinstance(given, pd.DataFrame | pd.Series)


def _is_column(given: Any) -> bool:
    return isinstance(given, list | tuple | range | np.ndarray | pd.Series | pd.Categorical)


def _holds_labels(given: Any) -> bool:
    return _is_source(given) or _is_column(given) or isinstance(given, Mapping)


def _evident_scheme(frames: Collection[pd.DataFrame]) -> dict[str, Any]:
    """Sets give their level, and ordered Categoricals that are all alike declare their scale."""
    first_cells = (cell for frame in frames for cell in frame.head(100).to_numpy().ravel())
    if any(isinstance(cell, Set) for cell in first_cells):
        return {"level": "set"}
    orders = [
        tuple(dtype.categories)
        for frame in frames
        for name, dtype in frame.dtypes.items()
        if isinstance(dtype, pd.CategoricalDtype) and dtype.ordered
        for _ in range(1 + (name == "label"))
    ]
    is_scale = len(orders) > 1 and len(set(orders)) == 1
    return {"level": "ordinal", "labels": list(orders[0])} if is_scale else {}


def _as_text(value: Any) -> Any:
    """Every scalar as text, as a study file gives it."""
    if isinstance(value, Mapping):
        return {cell_text(key): _as_text(inner) for key, inner in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(map(_as_text, value))
    return cell_text(value)
