"""The tables of the distances that a study lists, and of what they change."""

from __future__ import annotations

from collections.abc import Sequence

from reportgen.analysis.sections.measures.distances import WithAndWithout
from reportgen.model.table import Column, Table
from reportgen.render.sections.columns import optional


def estimates(found: Sequence[WithAndWithout]) -> Table:
    scopes = [listed.scope for listed, _ in found]
    between = [
        s.model or (" and ".join(s.coders) if s.coders and not s.sole_pair else "") for s in scopes
    ]
    if any(between):
        between = [who or "The coders" for who in between]
    return Table.of(
        Column("Measure", [listed.kind.title for listed, _ in found]),
        optional("Of", between),
        Column("With the distances", [listed for listed, _ in found]),
        Column("Without", [plain for _, plain in found]),
    )


def leading(found: Sequence[WithAndWithout], scopes: Sequence[object]) -> list[WithAndWithout]:
    """Those of these coders or models."""
    return [one for one in found if one[1].scope.but(coders=None, sole_pair=False) in scopes]
