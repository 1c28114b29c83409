"""The tables of scores, which trees, collocations and spans share."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from reportgen.analysis.core.evaluation import Breakdown, Evaluation
from reportgen.analysis.core.results import LayerResults, SplitResults, StudyResults
from reportgen.analysis.tasks.matching import MatchLayer, RaterPairs
from reportgen.analysis.tasks.spans import SpanLayer
from reportgen.metrics.scores.spans import Outcome
from reportgen.model.table import Column, Table
from reportgen.render.addresses import Addresses
from reportgen.render.cells import Link
from reportgen.render.sections import agreement
from reportgen.render.sections.columns import (
    crossed,
    estimate_columns,
    model_link,
    optional,
    without_intervals,
)
from reportgen.render.tasks.pairs import Sides, pooled

MOST_ROWS = 200
MOST_NAMED = 5
_OUTCOME_TITLES = ("Exact", "Other boundary", "Other label", "Both differ")


def who(scored: Evaluation) -> str:
    return scored.scope.model or "Coders"


def overview(findings: LayerResults) -> Table:
    """The coders and each model side by side."""
    found = findings.leading
    fullest_first = sorted(found, key=lambda one: -len(one.scores))
    kinds = {name: e.kind for one in fullest_first for name, e in one.scores.items()}
    if len(found) > 3:
        brief = [name for name, kind in kinds.items() if "part" not in kind.roles]
        columns = estimate_columns([one.scores for one in found], brief)
        return Table.of(Column("Compared", list(map(who, found))), *columns)
    scores = crossed(kinds, ((who(one), one.scores) for one in found))
    return Table.of(Column("Score", [kind.title for kind in kinds.values()]), *scores)


def progress(findings: LayerResults) -> Table:
    """Each round and each split, where there are several."""
    rounds = findings.rounds if len(findings.rounds) > 1 else ()
    splits = findings.splits if len(findings.splits) > 1 else ()
    found = [*rounds, *(one for split in splits for one in split.evaluations)]
    return Table.of(
        Column("Compared", list(map(who, found))),
        optional("Round", [one.scope.round for one in found]),
        optional("Split", [one.scope.split for one in found]),
        *estimate_columns([{one.headline.metric: one.headline} for one in found]),
    )


def labels(layer: MatchLayer, scored: Evaluation, title: str, at: Addresses | None) -> Table | None:
    """The headline with its interval, and the other scores without, so that the table fits."""
    if not scored.labels:
        return None
    scores = estimate_columns([one.estimates for one in scored.labels])
    headline, *others = (Column(_short(one.title), one.cells) for one in scores)
    sides, names = pooled(layer, scored), []
    for one in scored.labels:
        both, first, second = one.counts
        differs = 2 * both < first + second
        address = sides.address(at, show="differs", label=one.name) if at and differs else None
        names.append(Link(layer.label_title(one.name), address))
    counts = _label_counts(layer, sides)
    return Table.of(Column(title, names), *counts, headline, *map(without_intervals, others))


def _label_counts(layer: MatchLayer, sides: Sides) -> list[Column]:
    """Among several coders each has a column, if there is room."""
    scored = sides.scored
    if not sides.are_alike:
        both, first, second = zip(*(one.counts for one in scored.labels), strict=True)
        return [Column(sides.first, first), Column(sides.second, second), Column("Matches", both)]
    codes = [layer.labels.index(one.name) for one in scored.labels]
    by_rater = RaterPairs.of(scored).label_counts
    given = {layer.title(rater): times[codes] for rater, times in by_rater.items()}
    shown = given if len(given) <= MOST_NAMED else {"All coders": np.sum(list(given.values()), 0)}
    return [Column(name, counts.tolist()) for name, counts in shown.items()]


def _short(title: str) -> str:
    word = title.removeprefix("Span ").removeprefix("Collocation ")
    return word[0].upper() + word[1:]


def slices(title: str, breakdowns: Sequence[Breakdown], unit: str) -> Table:
    """With three scores at most."""
    whole = agreement.slices(breakdowns[:MOST_ROWS], title, f"{unit.capitalize()}s")
    return Table(whole.columns[:5])


def differences(split: SplitResults) -> Table:
    found = [c.difference for c in split.comparison.contrasts] if split.comparison else []
    names = Column("Models", [f"{e.scope.model} − {e.scope.versus}" for e in found])
    return Table.of(names, *estimate_columns([{e.metric: e} for e in found]))


def benchmarks(split: SplitResults) -> Table:
    rows = [(one.gap.scope.model, one.human, one.model, one.gap) for one in split.benchmarks]
    return Table.of_rows(("Model", "Coder with coder", "Model with coder", "Difference"), rows)


def disagreements(layer: SpanLayer, sides: Sides, at: Addresses) -> Table:
    """What became of each span. Every count leads to the spans that it counts."""
    scored = sides.scored
    counts = layer.disagreements(sides.pairs, sides.within)
    codes = (layer.labels.index(one.name) for one in scored.labels)
    used = [code for code in codes if counts[code].any()]
    of_coders = f"Only {sides.first}", f"Only {sides.second}"
    alone = ("Missed", "Spurious") if scored.scope.model else of_coders
    found = [
        (title, outcome.name.lower(), counts[used, outcome])
        for title, outcome in zip((*_OUTCOME_TITLES, *alone), Outcome, strict=True)
    ]
    if sides.are_alike:
        found[-2:] = [("Only one of two", "alone", counts[used, Outcome.FIRST :].sum(axis=1))]
    labels, columns = [layer.labels[code] for code in used], []
    for title, show, numbers in found:
        side = "first" if show in ("label", "both") else "label"
        cells = [
            Link(f"{n:,}", sides.address(at, show=show, **{side: label})) if n else 0
            for label, n in zip(labels, numbers.tolist(), strict=True)
        ]
        columns.append(Column(title, cells, total=int(numbers.sum())))
    return Table.of(Column("Label", labels), *columns)


def coverage(layer: MatchLayer, things: str) -> Table:
    """What each rater annotated, of all that was read."""
    raters = [annotation.rater for annotation in layer.annotations]
    covered = [int(annotation.covered.sum()) for annotation in layer.annotations]
    return Table.of(
        Column("Rater", [layer.title(rater) for rater in range(len(raters))]),
        Column("Role", [rater.role for rater in raters]),
        optional("Round", [rater.round for rater in raters]),
        Column(f"{layer.texts.noun.capitalize()}s", covered),
        Column(things, [len(annotation.text) for annotation in layer.annotations]),
    )


def definitions(layer: SpanLayer) -> Table | None:
    scheme = layer.spans.scheme
    meanings = optional("Definition", [scheme.definitions.get(label) for label in scheme.labels])
    return Table.of(Column("Label", scheme.labels), meanings) if meanings else None


def variables(results: StudyResults, title: str, at: Addresses) -> Table:
    """Each variable: the coders' leading coefficient, and each model's accuracy."""
    found = results.variables

    def accuracy(layer: LayerResults, model: str) -> object:
        return next((one.observed for one in layer.evaluations_of(model)[-1:]), None)

    def page(layer: LayerResults) -> str | None:
        if layer.agreement:
            return at.page("agreement", layer.name)
        return model_link(layer.split.evaluations[0].scope, at).address if layer.split else None

    agreed = [layer.agreement.headline if layer.agreement else None for layer in found]
    metrics = [e.kind.title if e else None for e in agreed]
    is_mixed = len(set(metrics) - {None}) > 1
    return Table.of(
        Column(title, [Link(layer.name, page(layer)) for layer in found]),
        Column("Values", [len(layer.variable.scheme) for layer in found]),
        Column("Coefficient", metrics) if is_mixed else None,
        optional("Coders" if is_mixed else f"Coders: {next(filter(None, metrics), '')}", agreed),
        *(
            optional(f"{m.name}: accuracy", [accuracy(layer, m.name) for layer in found])
            for m in results.study.models
        ),
    )
