"""The tables of correlations and differences."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from reportgen.analysis.sections.measures.scales import PairOnScale
from reportgen.model.table import Column, Table
from reportgen.render.cells import Bare
from reportgen.render.sections.columns import estimate_columns


def models(found: Mapping[str | None, PairOnScale], names: Sequence[str]) -> Table:
    return pairs([found[name] for name in names], names)


def pairs(found: Sequence[PairOnScale], names: Sequence[str] | None = None) -> Table:
    """A row per pair, or per model if `names` gives those. Only the shift has its interval."""
    shift = found[0].shift.kind.title
    return Table.of(
        Column("Model", names)
        if names
        else Column("Pair", ["{1} − {0}".format(*one.data.raters) for one in found]),
        *(
            one if one.title == shift else Column(one.title, list(map(Bare, one.cells)))
            for one in estimate_columns([pair.estimates for pair in found])
        ),
    )
