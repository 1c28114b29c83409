"""The tables of scores, which trees, collocations and spans share."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from reportgen.analysis.core.evaluation import Breakdown, Evaluation
from reportgen.analysis.core.results import LayerResults, SplitResults, StudyResults
from reportgen.analysis.tasks.matching import MatchLayer
from reportgen.analysis.tasks.spans import SpanLayer
from reportgen.metrics.scores.spans import Outcome
from reportgen.model.table import Column, Table
from reportgen.render.addresses import Addresses
from reportgen.render.cells import Bare
from reportgen.render.document.blocks import Link
from reportgen.render.sections.columns import estimate_columns, optional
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
    return Table.of(
        Column("Score", [kind.title for kind in kinds.values()]),
        *(Column(who(one), [one.scores.get(name) for name in kinds]) for one in found),
    )


def progress(findings: LayerResults) -> Table | None:
    """Each round and each split, where there are several."""
    rounds = findings.rounds if len(findings.rounds) > 1 else ()
    splits = findings.splits if len(findings.splits) > 1 else ()
    found = [*rounds, *(one for split in splits for one in split.evaluations)]
    if not found:
        return None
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
    headline, *others = estimate_columns([one.estimates for one in scored.labels])
    sides = pooled(layer, scored)
    names = []
    for one in scored.labels:
        both, first, second = one.counts
        wrong = (
            at and 2 * both < first + second and sides.address(at, show="differs", label=one.name)
        )
        names.append(Link(layer.label_title(one.name), wrong or None))
    return Table.of(
        Column(title, names),
        *_label_counts(layer, sides),
        Column(_short(headline.title), headline.cells),
        *(Column(_short(c.title), [e and Bare(e) for e in c.cells]) for c in others),
    )


def _label_counts(layer: MatchLayer, sides: Sides) -> list[Column]:
    """Among several coders each has a column, if there is room."""
    scored = sides.scored
    if not sides.are_alike:
        both, first, second = zip(*(one.counts for one in scored.labels), strict=True)
        return [Column(sides.first, first), Column(sides.second, second), Column("Matches", both)]
    codes, given = [layer.labels.index(one.name) for one in scored.labels], {}
    for rater in scored.panel.raters:
        listed = layer.annotations[rater]
        label = listed.label[scored.panel.used[listed.text] & (listed.label >= 0)]
        given[layer.title(rater)] = np.bincount(label, minlength=len(layer.labels))[codes]
    shown = given if len(given) <= MOST_NAMED else {"All coders": np.sum(list(given.values()), 0)}
    return [Column(name, counts.tolist()) for name, counts in shown.items()]


def _short(title: str) -> str:
    word = title.removeprefix("Span ").removeprefix("Collocation ")
    return word[0].upper() + word[1:]


def slices(title: str, breakdowns: Sequence[Breakdown], unit: str) -> Table | None:
    if not breakdowns:
        return None
    shown = breakdowns[:MOST_ROWS]
    return Table.of(
        Column(title, [one.name for one in shown]),
        Column(f"{unit.capitalize()}s", [one.size for one in shown]),
        *estimate_columns([one.estimates for one in shown])[:3],
    )


def differences(split: SplitResults) -> Table | None:
    found = [c.difference for c in split.comparison.contrasts] if split.comparison else []
    if not found:
        return None
    return Table.of(
        Column("Models", [f"{e.scope.model} − {e.scope.versus}" for e in found]),
        Column(found[0].kind.title, found),
    )


def benchmarks(split: SplitResults) -> Table | None:
    found = split.benchmarks
    if not found:
        return None
    return Table.of(
        Column("Model", [one.gap.scope.model for one in found]),
        Column("Coder with coder", [one.human for one in found]),
        Column("Model with coder", [one.model for one in found]),
        Column("Difference", [one.gap for one in found]),
    )


def disagreements(layer: SpanLayer, sides: Sides, at: Addresses) -> Table | None:
    """What became of each span. Every count leads to the spans that it counts."""
    scored = sides.scored
    counts = layer.disagreements(sides.pairs, scored.panel.within)
    used = [layer.labels.index(one.name) for one in scored.labels]
    if not (used := [code for code in used if counts[code].any()]):
        return None
    alone = (
        ("Missed", "Spurious")
        if scored.scope.model
        else (f"Only {sides.first}", f"Only {sides.second}")
    )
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
    return Table.of(
        Column("Rater", [layer.title(rater) for rater in range(len(raters))]),
        Column("Role", [rater.role for rater in raters]),
        optional("Round", [rater.round for rater in raters]),
        Column(
            f"{layer.texts.noun.capitalize()}s", [int(o.covered.sum()) for o in layer.annotations]
        ),
        Column(things, [len(annotation.text) for annotation in layer.annotations]),
    )


def definitions(layer: SpanLayer) -> Table | None:
    scheme = layer.spans.scheme
    meanings = optional("Definition", [scheme.definitions.get(label) for label in scheme.labels])
    return Table.of(Column("Label", scheme.labels), meanings) if meanings else None


def variables(results: StudyResults, title: str, at: Addresses) -> Table | None:
    """Each variable: the coders' leading coefficient, and each model's accuracy."""
    found = results.variables
    if not found:
        return None

    def accuracy(layer: LayerResults, model: str) -> object:
        return next((one.scores["accuracy"] for one in layer.evaluations_of(model)[-1:]), None)

    def page(layer: LayerResults) -> str | None:
        scored = layer.splits[-1].evaluations[0].scope.model if layer.splits else None
        return (
            at.page("agreement", layer.name)
            if layer.agreement
            else scored and at.page("model", layer.name, scored)
        )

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
