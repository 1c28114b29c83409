"""The tables of scores, which trees, collocations and spans share."""

from __future__ import annotations

from collections.abc import Sequence

from reportgen.analysis.core.evaluation import Breakdown, Evaluation
from reportgen.analysis.core.results import LayerResults, SplitResults
from reportgen.analysis.tasks.matching import MatchLayer
from reportgen.analysis.tasks.spans import SpanLayer
from reportgen.metrics.scores.spans import Outcome
from reportgen.model.table import Column, Table
from reportgen.render.addresses import Addresses
from reportgen.render.cells import Bare
from reportgen.render.document.blocks import Link
from reportgen.render.sections.columns import estimate_columns, optional

MOST_ROWS = 200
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


def sides(layer: MatchLayer, scored: Evaluation) -> tuple[str, str]:
    """What to call the first and the second rater of each pair."""
    first, second = (
        {layer.title(rater) for rater in side} for side in zip(*scored.panel.pairs, strict=True)
    )
    many = ("Coders", who(scored)) if scored.scope.model else ("First coder", "Second coder")
    return (
        first.pop() if len(first) == 1 else many[0],
        second.pop() if len(second) == 1 else many[1],
    )


def labels(layer: MatchLayer, scored: Evaluation, title: str, at: Addresses | None) -> Table | None:
    """The headline with its interval, and the other scores without, so that the table fits."""
    if not scored.labels:
        return None
    headline, *others = estimate_columns([one.estimates for one in scored.labels])
    both, first, second = zip(*(one.counts for one in scored.labels), strict=True)
    names = [
        Link(layer.label_title(one.name), at.texts(label=one.name) if at else None)
        for one in scored.labels
    ]
    counts = zip((*sides(layer, scored), "Matches"), (first, second, both), strict=True)
    return Table.of(
        Column(title, names),
        *(Column(name, cells) for name, cells in counts),
        Column(_short(headline.title), headline.cells),
        *(Column(_short(c.title), [e and Bare(e) for e in c.cells]) for c in others),
    )


def _short(title: str) -> str:
    word = title.removeprefix("Span ").removeprefix("Collocation ")
    return word[0].upper() + word[1:]


def slices(title: str, parts: Sequence[Breakdown], unit: str) -> Table | None:
    if not parts:
        return None
    shown = parts[:MOST_ROWS]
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


def disagreements(layer: SpanLayer, scored: Evaluation, at: Addresses) -> Table | None:
    counts = layer.disagreements(scored.panel.pairs, scored.panel.within)
    used = [layer.labels.index(one.name) for one in scored.labels]
    if not used:
        return None
    alone = (
        ("Missed", "Spurious")
        if scored.scope.model
        else [f"Only {s}" for s in sides(layer, scored)]
    )
    columns = []
    for outcome, title in enumerate((*_OUTCOME_TITLES, *alone)):
        show = Outcome(min(outcome, Outcome.ALONE)).name.lower()
        cells = [
            Link(f"{n:,}", at.texts(show=show, label=layer.labels[code])) if n else 0
            for code, n in zip(used, counts[used, outcome].tolist(), strict=True)
        ]
        columns.append(Column(title, cells, total=int(counts[used, outcome].sum())))
    return Table.of(Column("Label", [one.name for one in scored.labels]), *columns)


def coverage(layer: MatchLayer, things: str) -> Table:
    """What each rater annotated, of all that was read."""
    raters = [own.rater for own in layer.annotations]
    return Table.of(
        Column("Rater", [layer.title(rater) for rater in range(len(raters))]),
        Column("Role", [rater.role for rater in raters]),
        optional("Round", [rater.round for rater in raters]),
        Column(
            f"{layer.texts.noun.capitalize()}s", [int(o.covered.sum()) for o in layer.annotations]
        ),
        Column(things, [len(own.text) for own in layer.annotations]),
    )


def definitions(layer: SpanLayer) -> Table | None:
    scheme = layer.spans.scheme
    meanings = optional("Definition", [scheme.definitions.get(label) for label in scheme.labels])
    return Table.of(Column("Label", scheme.labels), meanings) if meanings else None
