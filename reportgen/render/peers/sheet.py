"""How one variable's ratings stand in `ratings.csv`, and the lines that read them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

from reportgen.analysis.core.results import LayerResults, StudyResults
from reportgen.metrics.core.tables import INVALID
from reportgen.model.ratings import Rater
from reportgen.model.scheme import Scheme
from reportgen.read.files.formulas import as_text
from reportgen.render.addresses import shown_raters
from reportgen.render.downloads.results import heading, is_long, listed_layer
from reportgen.render.peers.script import as_code

MOST_LABELS_LISTED = 30
READ = (
    'table = pd.read_csv("ratings.csv", dtype=str, na_filter=False)',
    'table = table.mask(table == "")  # only an empty cell is missing',
)
_ITEM_COLUMNS = ("id", "text", "group", "subset", "split")


class RatingsSheet:
    """One variable's columns in `ratings.csv`, as another library's lines refer to them."""

    def __init__(self, results: StudyResults, layer: LayerResults) -> None:
        self._results, self.study, self.layer = results, results.study, layer
        self.is_long = is_long(results)
        # A label that a spreadsheet would take for a formula has an apostrophe in the file.
        self.labels = {label: as_text(label) for label in layer.variable.scheme.labels}

    @property
    def reads_back(self) -> bool:
        """Whether each label comes out of the file as itself and nothing else."""
        plain = all(label.isprintable() and label not in ("", INVALID) for label in self.labels)
        return plain and not listed_layer(self._results)

    def columns(self, raters: Sequence[Rater]) -> list[str] | None:
        """None where a heading is not the only one of its name, or there is a row per rating."""
        every = Counter(_ITEM_COLUMNS) + Counter(
            as_text(heading(self._results, layer, rater))
            for layer in self._results.variables
            for rater in shown_raters(layer.variable)
        )
        wanted = [as_text(heading(self._results, self.layer, rater)) for rater in raters]
        found = not self.is_long and all(every[name] == 1 and name.isprintable() for name in wanted)
        return wanted if found else None

    def order(self, scheme: Scheme) -> str | None:
        """The labels from lowest to highest, where they are few and equally far apart."""
        gaps = np.diff(scheme.values)
        if not (scheme.ordered and 0 < len(gaps) < MOST_LABELS_LISTED):
            return None
        even = np.allclose(gaps, gaps[0], rtol=1e-12, atol=0)
        return as_code([self.labels[label] for label in scheme.labels]) if even else None


def narrowed(**cells: str | None) -> list[str] | None:
    """The lines that read the rows with these cells. None if one of them cannot be printed."""
    wanted = {column: text for column, text in cells.items() if text}
    only = [f'table = table[table["{k}"] == {as_code(as_text(v))}]' for k, v in wanted.items()]
    return only if all(text.isprintable() for text in wanted.values()) else None
