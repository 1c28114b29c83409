"""The tables that describe a study: its labels, its items and its files."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from reportgen.analysis.core.labels import MOST_LABELS_SCORED, choice_counts
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.panels.replies import ModelLabels
from reportgen.model.arrays import MISSING
from reportgen.model.bands import Scale
from reportgen.model.study import Factor, SourceAccount, Study
from reportgen.model.table import Column, Table
from reportgen.read.content.keys import grouped
from reportgen.render import numbers
from reportgen.render.cells import Code
from reportgen.render.sections.columns import optional
from reportgen.render.text import listed, shortened

MOST_ROWS = 30
MOST_FILES = 12


def labels(results: LayerResults) -> Table | None:
    scheme, gold = results.variable.scheme, results.gold
    if len(scheme.choices) > MOST_LABELS_SCORED or (scheme.numeric and not scheme.declared):
        return None
    given = {"Coders’ ratings": gold.coders} | ({"In gold": gold.ratings} if gold.given else {})
    counts = {title: ratings.code_counts() for title, ratings in given.items() if len(ratings)}
    return Table.of(
        Column("Label", scheme.choices),
        optional("Definition", [scheme.definitions.get(label) for label in scheme.choices]),
        *(Column(title, choice_counts(scheme, n)) for title, n in counts.items()),
    )


def sizes(factor: Factor, title: str) -> Table:
    counts = np.bincount(factor.codes[factor.codes != MISSING], minlength=len(factor.names))
    return Table.of(Column(title, factor.names[:MOST_ROWS]), Column("Items", counts[:MOST_ROWS]))


def source_name(source: SourceAccount) -> str:
    return source.file + (f", sheet {source.sheet}" if source.sheet else "")


def rows_read(study: Study) -> Table:
    sources, shown = study.sources, laid_out(study)
    return Table.of(
        Column("File", [source_name(source) for source in sources]),
        Column("Rows", [source.rows for source in sources]),
        optional("Rows left out", [left_out(source.skipped) for source in sources]),
        Column("Labels read", [source.ratings for source in sources]),
        optional("Blank", [source.blanks or None for source in sources]),
        optional("Columns and their roles", [None if s in shown else roles(s) for s in sources]),
    )


def laid_out(study: Study) -> list[SourceAccount]:
    """The files whose columns get a table of their own."""
    return [source for source in study.sources if source.reasons][:MOST_FILES]


def columns_read(source: SourceAccount, why: Mapping[str, str]) -> Table:
    """A row for each of a file's columns, those with a role first if there are too many."""
    places = sorted(range(len(source.columns)), key=lambda i: source.columns[i][1] == "ignored")
    places = sorted(places[:MOST_ROWS])
    first = [
        " · ".join(shortened(cell, 24) or "–" for cell in cells) if any(cells) else None
        for cells in ([row[i] for row in source.first_rows] for i in places)
    ]
    return Table.of(
        Column("Column", [shortened(source.columns[i][0], 40) for i in places]),
        Column("Role", [source.columns[i][1] for i in places]),
        Column("Why", [why.get(source.reasons[i], "Guessed") for i in places]),
        optional("First rows", first),
    )


def roles(source: SourceAccount) -> str:
    by_role = grouped((role, column) for column, role in source.columns)
    named = ((role, listed(columns, 10)) for role, columns in by_role.items())
    return "; ".join(
        role if role == columns.lower() else f"{columns} as {role}" for role, columns in named
    )


def items_used(results: LayerResults) -> Table:
    """From the items read to those behind each result."""
    rows: list[tuple[str, int, str]] = [("Read", len(results.layer.study.items), "")]
    for one in results.rounds:
        name = "Agreement" + (f", round {one.scope.round}" if one.scope.round else "")
        rows.append((name, one.n, left_out({"with one rating": one.panel.unpaired})))
    if results.gold.given or results.splits:
        still_open = left_out({"still open": results.gold.counts.get("open", 0)})
        rows.append(("With gold", len(results.gold.ratings), still_open))
    for scored in map(ModelLabels.of, results.evaluations):
        name = ", ".join(filter(None, ("Scored", scored.scope.model, scored.scope.split)))
        reasons = {"with no gold": scored.open_items, "not answered": scored.unscored}
        rows.append((name, scored.n, left_out(reasons)))
    stages, counts, lost = zip(*rows, strict=True)
    return Table.of(Column("Stage", stages), Column("Items", counts), optional("Left out", lost))


def left_out(reasons: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {why}" for why, count in reasons.items() if count)


def checksums(study: Study) -> Table:
    found = {source.file: Code(source.checksum) for source in study.sources}
    return Table.of_rows(("File", "SHA-256"), list(found.items()))


def bands(scales: Sequence[Scale]) -> Table:
    def spelt(scale: Scale) -> str:
        (_, lowest), *others = scale.bands
        starts = (f"{word} from {numbers.decimal(start, scale.places)}" for start, word in others)
        return ", ".join([lowest, *starts])

    return Table.of_rows(("Authors", "Bands"), [(scale.author, spelt(scale)) for scale in scales])
