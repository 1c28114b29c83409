"""The tables of correlations and differences."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from reportgen.analysis.sections.measures.scales import PairOnScale
from reportgen.model.table import Column, Table
from reportgen.render.sections.columns import estimate_columns, without_intervals


def pairs(found: Sequence[PairOnScale]) -> Table:
    """A row per pair of coders, or per model. Only the shift has its interval."""
    models = [one.shift.scope.model for one in found]
    coders = ["{1} − {0}".format(*one.data.raters) for one in found]
    scores, shift = estimate_columns([one.estimates for one in found]), found[0].shift.kind.title
    return Table.of(
        Column("Model", models) if models[0] else Column("Pair", coders),
        *(one if one.title == shift else without_intervals(one) for one in scores),
    )


def models(found: Mapping[str | None, PairOnScale], names: Sequence[str]) -> Table:
    return pairs([found[name] for name in names])
