"""The tables of the Corpus page."""

from __future__ import annotations

from collections.abc import Sequence

from reportgen.analysis.sections.corpus import CorpusShares, ThreeShares
from reportgen.model.table import Column, Table
from reportgen.render.sections.columns import optional

MODEL, SAMPLE, CORRECTED = "Model’s count", "Sample alone", "Corrected"


def three_ways(shares: Sequence[ThreeShares]) -> Table:
    subsets = list(dict.fromkeys(one.subset for one in shares))
    shares = sorted(shares, key=lambda one: subsets.index(one.subset))
    by_subset, labels = shares[0].subset is not None, [one.label for one in shares]
    return Table.of(
        optional("Subset", [one.subset for one in shares]),
        Column("Label", labels) if not by_subset or len(set(labels)) > 1 else None,
        Column("Coded", [one.sample.n for one in shares]) if by_subset else None,
        Column(CORRECTED, [one.corrected for one in shares]),
        Column(SAMPLE, [one.sample for one in shares]),
        Column(MODEL, [one.model for one in shares]),
    )


def gains(found: CorpusShares) -> Table:
    rows = [(one.label, one.gained) for one in found.labels]
    return Table.of_rows(("Label", "Further coded items"), rows)


def by_model(found: Sequence[CorpusShares]) -> Table:
    """Every model's figures for the label that the first leads with."""
    label = found[0].focus.label
    shares = ((one.model, row) for one in found for row in one.labels if row.label == label)
    rows = [(model, row.corrected, row.model, row.gained) for model, row in shares]
    return Table.of_rows(("Model", CORRECTED, MODEL, "Worth, in coded items"), rows)
