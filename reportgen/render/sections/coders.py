"""The tables and chart of the Coders page."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from reportgen.analysis.core.results import StudyResults
from reportgen.analysis.sections.coders import CoderPair, CoderProfile, Team
from reportgen.model.table import Column, Table
from reportgen.render.cells import bare
from reportgen.render.sections.columns import crossed, optional

MOST_VARIABLES_ACROSS = 6


def _finding(coder: CoderProfile) -> str:
    found = ["agrees less"] * coder.agrees_less
    if coder.leaning and coder.leans:
        label = coder.leaning.scope.label
        rating = "rates higher" if float(coder.leaning) > 0 else "rates lower"
        found.append(rating if label is None else f"favours “{label}”")
    return ", ".join(found)


def agreement(coders: Sequence[CoderProfile], team: Team) -> Table:
    sizes = [coder.agreement.n for coder in coders]
    return Table.of(
        Column("Coder", [coder.name for coder in coders]),
        Column("Items", sizes) if set(sizes) != {team.alpha.n} else None,
        Column("κ with the rest", [coder.agreement for coder in coders]),
        Column("α without them", [coder.without for coder in coders]),
        optional("Clearly", [_finding(coder) for coder in coders]),
    )


def leanings(coders: Sequence[CoderProfile], team: Team) -> Table | None:
    found = [coder.leaning for coder in coders]
    if not any(found):
        return None
    labels = optional("Favours most", [one and one.scope.label for one in found])
    return Table.of(
        Column("Coder", [coder.name for coder in coders]),
        labels,
        Column("Share beyond the rest’s" if labels else "Rating beyond the rest’s", found),
        Column("Adjusted p", [coder.test for coder in coders]) if team.testable else None,
    )


def everyone(team: Team) -> Table:
    """As plain numbers, for a download."""
    coders = team.coders
    return Table.of(
        Column("coder", [coder.name for coder in coders]),
        Column("items", [coder.agreement.n for coder in coders]),
        Column("kappa_with_rest", [coder.agreement.value for coder in coders]),
        Column("alpha_without", [coder.without.value for coder in coders]),
        optional("favours_most", [coder.leaning and coder.leaning.scope.label for coder in coders]),
        optional("beyond_the_rest", [coder.leaning and coder.leaning.value for coder in coders]),
        Column("adjusted_p", [coder.test.value for coder in coders]),
        Column("clearly", [_finding(coder) for coder in coders]),
    )


def spread(team: Team) -> Table | None:
    """The quartiles of a crowd's workloads and agreement."""
    known = [coder.agreement for coder in team.coders if coder.agreement.value is not None]
    if not known:
        return None
    places = np.rint(np.linspace(0, len(known) - 1, 5)).astype(int)
    sizes, by_value = sorted(one.n for one in known), sorted(known, key=float)
    names = ["Lowest", "Lower quartile", "Median", "Upper quartile", "Highest"]
    rows = [(name, sizes[n], bare(by_value[n])) for name, n in zip(names, places, strict=True)]
    return Table.of_rows(("Among the coders", "Items", "κ with the rest"), rows)


def label_use(pair: CoderPair) -> Table:
    rows = [(one.difference.scope.label, *one.counts, one.difference) for one in pair.labels]
    return Table.of_rows(("Label", *pair.names, "Difference in share"), rows)


def grid(results: StudyResults) -> Table | None:
    """A codebook's variables by the coders whom any lists. With two coders there is none."""
    found = {one.name: one.findings.get("coders") for one in results.variables}
    teams = {name: coders.team for name, coders in found.items() if coders and coders.team}
    if len(teams) < 2:
        return None
    kappas = {v: {c.name: bare(c.agreement) for c in team.coders} for v, team in teams.items()}
    names = sorted({coder.name for team in teams.values() for coder in team.listed})
    if len(names) > len(kappas) <= MOST_VARIABLES_ACROSS:
        return Table.of(Column("Coder", names), *crossed(names, kappas.items()))
    columns = (Column(name, [row.get(name) for row in kappas.values()]) for name in names)
    return Table.of(Column("Variable", list(kappas)), *columns)
