"""The tables of word senses, with a row for each word."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from reportgen.analysis.core.evaluation import Breakdown, Evaluation
from reportgen.analysis.core.results import SplitResults, StudyResults
from reportgen.analysis.gold.confusions import most_confused
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import scatter
from reportgen.model.estimate import Scope
from reportgen.model.table import Column, Table
from reportgen.render.addresses import Addresses
from reportgen.render.cells import Bare, Percentage
from reportgen.render.document.blocks import Link
from reportgen.render.numbers import percent
from reportgen.render.sections.agreement import reading
from reportgen.render.sections.columns import optional
from reportgen.render.tasks.matching import MOST_ROWS, who
from reportgen.render.text import listed


def words(results: StudyResults, scored: Evaluation, at: Addresses) -> Table:
    """Agreement on each word's senses, the hardest word first."""
    subset, ratings = results.study.items.subset, results.variables[0].variable.ratings
    assert subset
    in_round = ratings.in_round(scored.scope.round)
    counts = scatter(
        subset.codes[in_round.item], in_round.label, (len(subset.names), len(in_round.scheme))
    )
    found = sorted(scored.subsets, key=_alpha_or_last)[:MOST_ROWS]
    row = {name: code for code, name in enumerate(subset.names)}
    given = [counts[[row[one.name]]].data for one in found]
    return Table.of(
        _word_column(found, scored.scope, at, paired=1),
        Column("Items", [one.size for one in found]),
        Column("Senses used", [len(one) for one in given]),
        Column("Commonest", [Percentage(one.max() / one.sum()) for one in given]),
        Column("Agreement", [Bare(one.estimates["percent_agreement"]) for one in found]),
        optional(
            "Cohen’s κ", [(e := one.estimates.get("cohen_kappa")) and Bare(e) for one in found]
        ),
        Column("α", [one.estimates["krippendorff_alpha"] for one in found]),
        Column("Reading", [reading(one.estimates["krippendorff_alpha"]) for one in found]),
    )


def _alpha_or_last(word: Breakdown) -> float:
    value = word.estimates["krippendorff_alpha"].value
    return 2.0 if value is None else value


def word_accuracies(contest: SplitResults, at: Addresses) -> Table:
    each = [{word.name: word for word in one.subsets} for one in contest.evaluations]
    found = list({name: word for by_word in each for name, word in by_word.items()}.values())[
        :MOST_ROWS
    ]
    return Table.of(
        _word_column(found, Scope(split=contest.name), at),
        *(
            Column(
                who(one),
                [
                    by_word[w.name].estimates["accuracy"] if w.name in by_word else None
                    for w in found
                ],
            )
            for one, by_word in zip(contest.evaluations, each, strict=True)
        ),
    )


def _word_column(found: Sequence[Breakdown], scope: Scope, at: Addresses, **filters: int) -> Column:
    return Column(
        "Word", [Link(one.name, at.items(scope.but(subset=one.name), **filters)) for one in found]
    )


def inventories(results: StudyResults, scored: Evaluation, at: Addresses) -> Table:
    """Each word's senses with their shares, and the two that its coders most often confuse."""
    subset, ratings = results.study.items.subset, results.variables[0].variable.ratings
    assert subset
    in_round, labels = ratings.in_round(scored.scope.round), ratings.scheme.labels
    parts = dict(
        zip(subset.names, in_round.partition(subset.codes, len(subset.names)), strict=True)
    )
    found = sorted(scored.subsets, key=_alpha_or_last)[:MOST_ROWS]
    senses, confused, shares = [], [], []
    for part in (parts[word.name] for word in found):
        common = Counter(part.label.tolist()).most_common()
        senses.append(listed(f"“{labels[code]}” {percent(n / len(part))}" for code, n in common))
        worst = most_confused(Patterns.of(part))[:1]
        confused.append(listed(f"“{labels[code]}”" for one in worst for code in one.codes))
        shares.append(Percentage(worst[0].share) if worst else None)
    return Table.of(
        _word_column(found, scored.scope, at, paired=1),
        Column("Senses", senses),
        optional("Most confused", confused),
        optional("Share of disagreement", shares),
    )
