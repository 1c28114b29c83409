"""Coders: who differs from the rest and how, in the round that the report leads with."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.core.labels import choice_counts, scored_labels
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.panels.coders import CoderLabels
from reportgen.metrics.agreement.alpha import KrippendorffAlpha
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.metrics.coders import what_if
from reportgen.metrics.coders.differing import FALSE_ALARMS, CoderTest, Evidence, examine_coders
from reportgen.metrics.coders.margins import KappaMax, StuartMaxwell
from reportgen.metrics.coders.rest import KappaWithRest, Leaning, Preference, Severity
from reportgen.metrics.core.metric import Calculation
from reportgen.metrics.core.patterns import Patterns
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


def who_differs(found: LayerResults, recorder: Recorder) -> CoderFindings | None:
    """Each coder's measures come from sums over the ratings, whatever the number of coders."""
    if not (found.layer.details_labels and recorder.study.coders_known and found.agreement):
        return None
    if alpha_of(found)[1].value is None:
        return None
    data, recorder = CoderLabels.of(found.agreement).data, recorder.at(found.agreement.scope)
    common = scored_labels(data.scheme, data.margins(), MOST_LABELS)
    choices = [label.choice for label in common if label.times]
    if len(data.raters) > 2:
        return CoderFindings(team=_team(found, data, choices, recorder))
    kappa = found.agreement.scores.get("cohen_kappa")
    return CoderFindings(pair=_pair(data, choices, kappa, recorder)) if choices else None


def _pair(
    data: Patterns, choices: list[int], kappa: Estimate | None, recorder: Recorder
) -> CoderPair:
    scheme, second = data.scheme, recorder.but(coder=data.raters[1])
    counts = np.array([choice_counts(scheme, given) for given in data.rater_counts()]).round()
    labels = tuple(
        LabelUse(
            (int(counts[0, choice]), int(counts[1, choice])),
            second.measure(Preference(choice, 1), data, label=scheme.choices[choice]),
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


def _team(found: LayerResults, data: Patterns, choices: list[int], recorder: Recorder) -> Team:
    """The listed coders get intervals and working. All others get their values, from the sums."""
    alpha, whole = alpha_of(found)
    evidence, without = examine_coders(data, choices), what_if.alpha_without_each(alpha, data)
    order = np.argsort(-np.nan_to_num(without, nan=-np.inf).round(12), kind="stable").tolist()
    listed = sorted(order, key=lambda coder: not evidence[coder].disagreement.clear)
    listed = listed[:MOST_CODERS_PAIRED]
    is_crowd, shared = len(data.raters) > MOST_CODERS_PAIRED, data.by_rater().round()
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
            return recorder.measure(metric, data, **narrowing)
        return recorder.keep(metric.valued(value, int(n), recorder.scope.but(**narrowing)))

    def profile(coder: int, name: str) -> CoderProfile:
        worked, n, favoured = coder in listed, shared[coder], evidence[coder].favoured
        kappa = record(KappaWithRest(coder), agreement[coder], n, worked, coder=name)
        others = what_if.AlphaWithout(alpha, coder), without[coder], remaining[coder]
        rest = record(*others, not is_crowd, coder=name, variant="without-coder")
        leaning = None
        if favoured in leanings:
            label = None if favoured is None else data.scheme.choices[favoured]
            metric, value = _leaning(favoured, coder), leanings[favoured][coder]
            leaning = record(metric, value, n, worked, coder=name, label=label)
        test = CoderTest(evidence[coder], coder)
        p_value = record(test, evidence[coder].p_value, n, worked, coder=name)
        return CoderProfile(name, kappa, rest, leaning, p_value, evidence[coder])

    profiles = [profile(coder, name) for coder, name in enumerate(data.raters)]
    return Team(
        whole,
        tuple(profiles[coder] for coder in order),
        tuple(profiles[coder] for coder in order if coder in listed),
        testable=bool(data.sizes.max() > 2),
    )


def _leaning(favoured: int | None, coder: int) -> Leaning:
    return Severity(coder) if favoured is None else Preference(favoured, coder)
