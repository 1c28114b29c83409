"""The public functions, which compute metrics from labels in memory or build a report."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

import pandas as pd

from reportgen.analysis.core.planning import Wishes, plan_from_shares
from reportgen.api.analysis import Analysis as Analysis
from reportgen.api.analysis import analyse as analyse
from reportgen.api.result import Result as Result
from reportgen.api.result import Results as Results
from reportgen.api.result import measure, require_one_of
from reportgen.metrics import registry
from reportgen.metrics.agreement.alpha import KrippendorffAlpha, Overlap
from reportgen.metrics.agreement.kappa import CohenKappa
from reportgen.metrics.agreement.observed import SpecificAgreement
from reportgen.metrics.core.distances import Weighting
from reportgen.metrics.core.patterns import Patterns
from reportgen.model import ratings
from reportgen.model.errors import InputError as InputError
from reportgen.model.estimate import Interval as Interval
from reportgen.model.scheme import Level
from reportgen.read.content import arrays as memory
from reportgen.read.content.python_checks import check_coders, check_indexes, read_table
from reportgen.read.content.triples import Triples, is_long, read_triples
from reportgen.read.labels.python_values import Labelled, label

Labels = Iterable[Any]


@dataclass(frozen=True, eq=False, repr=False)
class Ratings:
    """Ratings in long form, for many coders who each rated a few of the items."""

    _triples: Triples

    @classmethod
    def from_triples(cls, triples: Iterable[Sequence[Any]] | pd.DataFrame) -> Ratings:
        """From (coder, item, label) triples, or a DataFrame.

        Columns go by their names, such as worker, task and label, and else by that order.
        An exact duplicate counts once. With these ratings, `groups` maps each item to its group.

        >>> Ratings.from_triples([("Ben", 1, "a"), ("Gerry", 1, "b"), ("Ben", 2, "a")])
        Ratings(3 ratings of 2 items by 2 coders)
        """
        return cls(read_triples(triples))

    def __repr__(self) -> str:
        triples = self._triples
        items, coders = len(triples.item.values), len(triples.coder.values)
        return f"Ratings({len(triples.counted):,} ratings of {items:,} items by {coders:,} coders)"


def cohen_kappa(
    a: Labels,
    b: Labels,
    *,
    labels: Labels | None = None,
    weights: Weighting = None,
    groups: Labels | None = None,
) -> Result:
    """Cohen's κ = (p_o − p_e) / (1 − p_e) for two coders' labels, matched by position.

    p_o is the share of items on which they agree, and p_e the share that their own label
    frequencies would give by chance (Cohen 1960). `weights`, "linear" or "quadratic", gives
    credit for near misses (Cohen 1968); text labels then need `labels`, lowest first.
    `groups` names each item's document or speaker, where items are not independent.
    An item is left out if either label is None or NaN.

    >>> a = ["+"] * 15 + ["-"] * 35
    >>> b = ["+"] * 10 + ["-"] * 5 + ["+"] * 5 + ["-"] * 30
    >>> kappa = cohen_kappa(a, b)
    >>> kappa
    Result(cohen_kappa, value=0.524, n=50)
    >>> round(kappa.confidence_interval(method="analytic").low, 3)
    0.257
    """
    require_one_of("weights", weights, (None, "linear", "quadratic"))
    columns = [memory.code(a, "a"), memory.code(b, "b")]
    coded = label(columns, [], "ordinal" if weights else "nominal", labels)
    return measure(CohenKappa(weights), _by_position(("A", "B"), columns, coded, groups))


def krippendorff_alpha(
    table: Any,
    *,
    level: Level = "nominal",
    labels: Labels | None = None,
    distance: Overlap = None,
    groups: Labels | None = None,
) -> Result:
    """Krippendorff's α = 1 − D_o / D_e for any number of coders, with missing ratings.

    D_o is the mean distance between two ratings of one item, and D_e that between any two
    ratings (Krippendorff 2011). `table` has a row per item and a column per coder, or is a
    `Ratings`, or has columns named for the coder, the item and the label.
    `level` is "nominal", "ordinal", "interval", "ratio" or "set". Sets must be equal
    to agree, unless `distance` is "jaccard" or "masi" (Passonneau 2006).

    >>> krippendorff_alpha({"Ben": list("aabbdcccedda"), "Gerry": list("babbbccceddd")})
    Result(krippendorff_alpha, value=0.692, n=12)
    """
    require_one_of("level", level, get_args(Level))
    require_one_of("distance", distance, (None, "jaccard", "masi"))
    if distance and level != "set":
        raise InputError(f'The distance "{distance}" is one between sets. Add level="set".')
    return measure(KrippendorffAlpha(distance), _coders(table, level, labels, groups)[0])


def agreement(
    table: Any,
    *,
    level: Level | None = None,
    labels: Labels | None = None,
    groups: Labels | None = None,
) -> Results:
    """Every coefficient of agreement that suits the table, and the agreement on each label.

    The arguments are those of `krippendorff_alpha`. Without `level`, sets are at level "set",
    ordered Categoricals "ordinal", and all else "nominal". Agreement on a label is
    2a / (2a + b + c) over all pairs of ratings (Cicchetti and Feinstein 1990).

    >>> results = agreement([["x", "x", "x"], ["x", "y", "y"], ["y", "y", None]])
    >>> results["percent_agreement"]
    Result(percent_agreement, value=0.778, n=3)
    >>> results.per_label["x"]["specific_agreement"].value
    0.75
    """
    require_one_of("level", level, (None, *get_args(Level)))
    data, coded = _coders(table, level, labels, groups)
    return Results(data, registry.offered("coders"), (SpecificAgreement(),), coded.choices)


def evaluate(
    gold: Labels,
    predicted: Labels,
    *,
    level: Level | None = None,
    labels: Labels | None = None,
    groups: Labels | None = None,
) -> Results:
    """A model's scores against gold, matched by position, and each label's precision, recall, F1.

    F1 is 2TP / (2TP + FP + FN), and macro scores average over the labels found in gold (Sokolova
    and Lapalme 2009). A reply outside `labels`, or else outside those in gold, is invalid and
    counts as wrong. An item is left out if either label is None or NaN.

    >>> gold = ["hedge"] * 12 + ["plain"] * 8
    >>> scores = evaluate(gold, ["hedge"] * 8 + ["plain"] * 10 + ["hedge"] * 2)
    >>> scores["accuracy"].value
    0.7
    >>> scores.per_label["hedge"]["f1"]
    Result(f1, value=0.727, n=20)
    """
    require_one_of("level", level, (None, *get_args(Level)))
    columns = [memory.code(gold, "gold"), memory.code(predicted, "predicted")]
    coded = label(columns[:1], columns[1:], level, labels)
    data = _by_position(("Gold", "Model"), columns, coded, groups)
    return Results(
        data, registry.offered("model"), registry.offered("model by label"), coded.choices
    )


def items_needed(
    shares: Sequence[float],
    expected: float,
    *,
    margin: float | None = None,
    target: float | None = None,
    per_item: int = 2,
) -> Result:
    """How many items to code, if labels have these `shares` and κ or α is as `expected`.

    The 95% interval then reaches ± `margin` (by default 0.1), or clears `target` in four studies
    of five. Given both, this is the larger number. It comes of a seeded simulation.

    >>> 150 < items_needed([0.7, 0.3], 0.8, margin=0.1).value < 200
    True
    """
    plan = plan_from_shares(Wishes(margin, target, shares, expected, per_item), brief=True)
    return Result(max(plan.answers, key=float))


def build(study: str | os.PathLike[str], output: str | os.PathLike[str] = "report") -> Path:
    """Build the report of a study file, folder or annotation file, and return its first page."""
    # These load Altair and MkDocs, which nothing else here needs.
    from reportgen.publish.report import build_report
    from reportgen.read import Options

    build_report([Path(study)], Options(), Path(output))
    return Path(output) / "site" / "index.html"


def _coders(table: Any, level: Level | None, labels: Any, groups: Any) -> tuple[Patterns, Labelled]:
    if is_long(table):
        table = Ratings.from_triples(pd.DataFrame(table))
    if not isinstance(table, Ratings):
        names, by_coder = read_table(table)
        coded = label(by_coder, [], level, labels)
        check_coders(by_coder, coded.scheme.ordered and not coded.scheme.declared)
        return _by_position(names, by_coder, coded, groups), coded
    triples = table._triples
    coded = label([triples.label], [], level, labels)
    columns = triples.item.codes, triples.coder.codes, *coded.columns
    item, coder, given = (column[triples.counted] for column in columns)
    raters = tuple(ratings.Rater(str(name)) for name in triples.coder.values)
    long = ratings.CodedRatings(item, coder, given, coded.scheme, raters, len(triples.item.values))
    ids = pd.Series(triples.item.values, dtype=object).to_numpy()
    return Patterns.of(long, None if groups is None else triples.groups(groups), ids), coded


def _by_position(
    names: Sequence[str], columns: list[memory.Coded], coded: Labelled, groups: Any
) -> Patterns:
    grouping = [] if groups is None else [memory.code(groups, "groups")]
    memory.require_same_length(*columns, *grouping)
    check_indexes([*columns, *grouping])
    codes = grouping[0].codes if grouping else None
    return Patterns.of_columns(coded.columns, coded.scheme, names, codes)
