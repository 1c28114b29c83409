"""The tables of word senses, with a row for each word."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

import numpy as np

from reportgen.analysis.core.evaluation import Breakdown, Evaluation
from reportgen.analysis.core.results import SplitResults, StudyResults
from reportgen.analysis.sections.gold import most_confused
from reportgen.metrics.core.patterns import Patterns
from reportgen.model.estimate import Scope
from reportgen.model.ratings import CodedRatings
from reportgen.model.table import Column, Table
from reportgen.render.addresses import Addresses
from reportgen.render.cells import Link, bare, percentage
from reportgen.render.numbers import percent
from reportgen.render.sections.agreement import reading
from reportgen.render.sections.columns import crossed, optional
from reportgen.render.tasks.matching import MOST_ROWS, who
from reportgen.render.text import listed


def _hardest_first(results: StudyResults, scored: Evaluation) -> dict[Breakdown, CodedRatings]:
    """The words that the tables have room for, each with its ratings."""
    subset, ratings = results.study.items.subset, results.variables[0].variable.ratings
    assert subset
    by_code = ratings.in_round(scored.scope.round).partition(subset.codes, len(subset.names))
    by_name = dict(zip(subset.names, by_code, strict=True))
    found = sorted(scored.subsets, key=lambda w: (w.headline.value is None, w.headline.value or 0))
    return {word: by_name[word.name] for word in found[:MOST_ROWS]}


def _word_column(names: Iterable[str], scope: Scope, at: Addresses, **filters: int) -> Column:
    return Column("Word", [Link(one, at.items(scope.but(subset=one), **filters)) for one in names])


def words(results: StudyResults, scored: Evaluation, at: Addresses) -> Table:
    """Agreement on each word's senses, the hardest word first."""
    found = _hardest_first(results, scored)
    given = [np.unique_counts(ratings.label).counts for ratings in found.values()]
    return Table.of(
        _word_column((one.name for one in found), scored.scope, at, paired=1),
        Column("Items", [one.size for one in found]),
        Column("Senses used", [len(one) for one in given]),
        Column("Commonest", [percentage(one.max() / one.sum()) for one in given]),
        Column("Agreement", [bare(one.observed) for one in found]),
        optional("Cohen’s κ", [bare(one.estimates.get("cohen_kappa")) for one in found]),
        Column("α", [one.headline for one in found]),
        Column("Reading", [reading(one.headline) for one in found]),
    )


def word_accuracies(split: SplitResults, at: Addresses) -> Table:
    scores = [(who(one), {w.name: w.observed for w in one.subsets}) for one in split.evaluations]
    names = list({name: None for _, by_word in scores for name in by_word})[:MOST_ROWS]
    return Table.of(_word_column(names, Scope(split=split.name), at), *crossed(names, scores))


def inventories(results: StudyResults, scored: Evaluation, at: Addresses) -> Table:
    """Each word's senses with their shares, and the two that its coders most often confuse."""
    found = _hardest_first(results, scored)
    senses, confused, shares = [], [], []
    for ratings in found.values():
        labels, common = ratings.scheme.labels, Counter(ratings.label.tolist()).most_common()
        senses.append(listed(f"“{labels[c]}” {percent(n / len(ratings))}" for c, n in common))
        worst = most_confused(Patterns.of(ratings))[:1]
        confused.append(listed(f"“{labels[code]}”" for one in worst for code in one.codes))
        shares.append(percentage(worst[0].share) if worst else None)
    return Table.of(
        _word_column((one.name for one in found), scored.scope, at, paired=1),
        Column("Senses", senses),
        optional("Most confused", confused),
        optional("Share of disagreement", shares),
    )
