"""Coders: who differs from the rest and how, in the round that the report leads with."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.core.labels import choice_counts, scored_choices
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.sections.section import Section
from reportgen.metrics.agreement.alpha import KrippendorffAlpha
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.metrics.coders import what_if
from reportgen.metrics.coders.differing import FALSE_ALARMS, CoderTest, Evidence, examine_coders
from reportgen.metrics.coders.margins import KappaMax, StuartMaxwell
from reportgen.metrics.coders.rest import (
    KappaWithRest,
    Leaning,
    Preference,
    Severity,
    ratings_by_coder,
)
from reportgen.metrics.core.metric import Calculation
from reportgen.metrics.core.patterns import Patterns
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Estimate

MOST_LABELS = 12
"""A coder's leaning is looked for among this many of the commonest labels."""


@dataclass(frozen=True, eq=False)
class CoderProfile:
    """One coder beside the rest. `leaning` is a severity, or a preference for its scope's label."""

    name: str
    agreement: Estimate
    without: Estimate
    leaning: Estimate | None
    test: Estimate
    evidence: Evidence

    @property
    def agrees_less(self) -> bool:
        return self.evidence.disagreement.clear

    @property
    def leans(self) -> bool:
        return self.evidence.leaning.clear


@dataclass(frozen=True, eq=False)
class Team:
    """Three or more coders, those without whom `alpha` would rise most coming first.

    Of a crowd only some are `listed`. It is `testable` if any item has three ratings.
    """

    alpha: Estimate
    coders: tuple[CoderProfile, ...]
    listed: tuple[CoderProfile, ...]
    testable: bool

    @property
    def differing(self) -> list[CoderProfile]:
        return [coder for coder in self.coders if coder.evidence.differs]


@dataclass(frozen=True, eq=False)
class LabelUse:
    """How often each of two coders gave a label, and the second's share minus the first's."""

    counts: tuple[int, int]
    difference: Estimate


@dataclass(frozen=True, eq=False)
class CoderPair:
    """Two coders' use of the labels. Sets of labels have no `kappa`, `ceiling` or `test`."""

    names: tuple[str, ...]
    labels: tuple[LabelUse, ...]
    severity: Estimate | None
    kappa: Estimate | None
    ceiling: Estimate | None
    test: Estimate | None
    evidence: tuple[Evidence, ...]

    @property
    def shares_differ(self) -> bool:
        if self.test:
            return float(self.test) < FALSE_ALARMS
        return any(one.leaning.clear for one in self.evidence)

    @property
    def widest_gap(self) -> LabelUse:
        """Of two gaps that are as wide, that of the rarer label."""
        return max(self.labels, key=lambda one: (abs(np.subtract(*one.counts)), -sum(one.counts)))

    @property
    def shortfall_by_shares(self) -> float | None:
        """The part of κ's distance from 1 that the coders' different shares account for."""
        if not self.kappa or not self.ceiling or not float(self.kappa) < 1:
            return None
        return (1 - float(self.ceiling)) / (1 - float(self.kappa))


@dataclass(frozen=True, eq=False)
class CoderFindings:
    """One of the two is set."""

    team: Team | None = None
    pair: CoderPair | None = None


def alpha_of(found: LayerResults) -> tuple[KrippendorffAlpha, Estimate]:
    """The α that suits a layer's labels, and its estimate in the leading round."""
    assert found.agreement
    alpha = KrippendorffAlpha("masi" if found.variable.scheme.level == "set" else None)
    return alpha, found.agreement.scores[alpha.kind.name]


class CodersSection(Section):
    """Finds each coder's measures from sums over the ratings, whatever the number of coders."""

    name, title, template = "coders", "Coders", "coders"

    def applies(self, found: LayerResults) -> bool:
        layer = found.layer
        if not (layer.details_labels and layer.study.coders_known and found.agreement):
            return False
        return alpha_of(found)[1].value is not None

    def compute(self, found: LayerResults, recorder: Recorder) -> CoderFindings | None:
        assert found.agreement
        data, recorder = found.agreement.panel.data, recorder.at(found.agreement.scope)
        if len(data.raters) > 2:
            return CoderFindings(team=_team(data, *alpha_of(found), recorder))
        pair = _pair(data, found.agreement.scores.get("cohen_kappa"), recorder)
        return CoderFindings(pair=pair) if pair else None


def _common_choices(data: Patterns) -> list[int]:
    counts = data.count @ data.label_counts
    given = choice_counts(data.scheme, counts)
    used = [choice for choice in scored_choices(data.scheme, counts) if given[choice]]
    return sorted(sorted(used, key=lambda choice: -given[choice])[:MOST_LABELS])


def _pair(data: Patterns, kappa: Estimate | None, recorder: Recorder) -> CoderPair | None:
    if not (choices := _common_choices(data)):
        return None
    scheme, second = data.scheme, recorder.but(coder=data.raters[1])
    counts = np.array([choice_counts(scheme, given) for given in data.rater_counts()]).round()
    labels = tuple(
        LabelUse(
            (int(counts[0, choice]), int(counts[1, choice])),
            second.but(label=scheme.choices[choice]).measure(Preference(choice, 1), data),
        )
        for choice in choices
    )
    severity = second.measure(Severity(1), data) if scheme.ordered else None
    both = recorder.but(coders=data.raters, sole_pair=True)
    ceiling, test = (
        both.measure(metric, data) if metric.applies(data) else None
        for metric in (KappaMax(), StuartMaxwell())
    )
    evidence = tuple(examine_coders(data, choices))
    return CoderPair(data.raters, labels, severity, kappa, ceiling, test, evidence)


def _team(data: Patterns, alpha: KrippendorffAlpha, whole: Estimate, recorder: Recorder) -> Team:
    evidence = examine_coders(data, _common_choices(data))
    without = what_if.alpha_without_each(alpha, data)
    order = np.argsort(-np.nan_to_num(without, nan=-np.inf).round(12), kind="stable").tolist()
    listed = sorted(order, key=lambda coder: not evidence[coder].disagreement.clear)
    listed = sorted(listed[:MOST_CODERS_PAIRED], key=order.index)
    profiles = dict(enumerate(_profiles(data, alpha, without, evidence, listed, recorder)))
    return Team(
        whole,
        tuple(profiles[coder] for coder in order),
        tuple(profiles[coder] for coder in listed),
        testable=bool(data.sizes.max() > 2),
    )


def _profiles(
    data: Patterns,
    alpha: KrippendorffAlpha,
    without: Floats,
    evidence: list[Evidence],
    listed: list[int],
    recorder: Recorder,
) -> Iterator[CoderProfile]:
    """The listed coders get intervals and working. All others get their values, from the sums."""
    is_crowd, shared = len(data.raters) > MOST_CODERS_PAIRED, ratings_by_coder(data).round()
    agreement, remaining = KappaWithRest().of_every_coder(data), what_if.items_without_each(data)
    leanings = {
        favoured: _leaning(favoured, 0).of_every_coder(data)
        for favoured in {one.favoured for one in evidence}
        if favoured is not None or data.scheme.ordered
    }

    def record(
        metric: Calculation[Patterns], value: float, n: float, worked: bool, **narrowing: str | None
    ) -> Estimate:
        if worked:
            return recorder.measure(metric, data, narrowing)
        return recorder.keep(metric.valued(value, int(n), recorder.scope.but(**narrowing)))

    for coder, name in enumerate(data.raters):
        worked, n, favoured, leaning = (
            coder in listed,
            shared[coder],
            evidence[coder].favoured,
            None,
        )
        kappa = record(KappaWithRest(coder), agreement[coder], n, worked, coder=name)
        others = what_if.AlphaWithout(alpha, coder), without[coder], remaining[coder]
        rest = record(*others, not is_crowd, coder=name, variant="without-coder")
        if favoured in leanings:
            label = None if favoured is None else data.scheme.choices[favoured]
            metric, value = _leaning(favoured, coder), leanings[favoured][coder]
            leaning = record(metric, value, n, worked, coder=name, label=label)
        test = CoderTest(evidence[coder], coder)
        p_value = record(test, evidence[coder].p_value, n, worked, coder=name)
        yield CoderProfile(name, kappa, rest, leaning, p_value, evidence[coder])


def _leaning(favoured: int | None, coder: int) -> Leaning:
    return Severity(coder) if favoured is None else Preference(favoured, coder)
