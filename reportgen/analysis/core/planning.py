"""How many items to code, from assumed shares or from a pilot."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from reportgen import progress
from reportgen.analysis.core.labels import choice_counts
from reportgen.analysis.core.results import LayerResults, StudyResults
from reportgen.metrics import registry
from reportgen.metrics.core.metric import Worked
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.sampling.size import AssumedCoders, ItemsNeeded, LikeThese, Simulation
from reportgen.model.arrays import Floats
from reportgen.model.errors import InputError
from reportgen.model.estimate import Estimate, Kind, Scope
from reportgen.model.scheme import Level, Scheme
from reportgen.model.settings import IntervalSettings

MARGINS = (0.15, 0.1, 0.05, 0.025)
USUAL_MARGIN, LEAST_MARGIN = 0.1, 0.001
ENOUGH_CASES = 30
"""A label given to fewer items says little of how well coders agree on it."""
MOST_LABELS, MOST_PER_ITEM = 100, 50


@dataclass(frozen=True)
class Wishes:
    """What the authors ask of a study, and what they assume. A pilot gives whatever is left out."""

    margin: float | None = None
    target: float | None = None
    shares: Sequence[float] | None = None
    expected: float | None = None
    per_item: int | None = None
    labels: Sequence[str] | None = None
    level: str | None = None


@dataclass(frozen=True)
class RarestLabel:
    """A label, its share, its items in the planned study, and the study that would hold enough."""

    name: str
    share: float
    items: int
    enough_at: int


@dataclass(frozen=True, eq=False)
class SizePlan:
    """The items that one variable needs: for each margin, and to settle the `target`.

    Its `wishes` have what was left out filled in. `pilot` is the estimate that gave the expected
    value, and `can_assume` says whether another may be put in its place.
    """

    variable: str
    kind: Kind
    wishes: Wishes
    pilot: Estimate | None
    group_size: float
    margins: dict[float, Estimate]
    to_settle: Estimate | None
    rarest: RarestLabel | None = None
    can_assume: bool = False

    @property
    def answers(self) -> list[Estimate]:
        for_margin = self.margins[self.wishes.margin] if self.wishes.margin else None
        return [one for one in (for_margin, self.to_settle) if one]

    @property
    def items(self) -> int:
        return max(round(float(one)) for one in self.answers)

    @property
    def estimates(self) -> list[Estimate]:
        return list(dict.fromkeys([*self.answers, *self.margins.values()]))


def plan_from_shares(wishes: Wishes, brief: bool = False) -> SizePlan:
    """A `brief` plan has no other margins than the one asked for."""
    if wishes.shares is None or wishes.expected is None:
        raise InputError(
            "A plan needs a pilot's files, or both the labels' shares and the agreement that you "
            "expect, as in: --shares 0.7,0.3 --expected 0.8"
        )
    shares = _checked_shares(wishes.shares)
    labels = tuple(wishes.labels or (f"label {n + 1}" for n in range(len(shares))))
    if wishes.level not in (None, "nominal", "ordinal"):
        raise InputError("Without a pilot, the level is nominal or ordinal. Name a pilot's files.")
    level: Level = "ordinal" if wishes.level == "ordinal" else "nominal"
    wishes = replace(wishes, per_item=wishes.per_item or 2)
    simulation = _assumed(Scheme(labels, level, True), shares, wishes, IntervalSettings())
    plan = _plan("label", simulation, wishes, None, brief)
    return replace(plan, rarest=_rarest(labels, shares, plan.items))


def plan_from_pilot(results: StudyResults, wishes: Wishes) -> list[SizePlan]:
    """A plan for each main layer, the one that needs most coming first."""
    layers = [found for found in results.main if found.leading]
    if not layers:
        raise InputError("The pilot has no two raters to compare. Add the other coders' files.")
    plans = [_from_layer(found, wishes, brief=len(layers) > 1) for found in layers]
    return sorted(plans, key=lambda plan: -plan.items)


def _from_layer(found: LayerResults, wishes: Wishes, brief: bool) -> SizePlan:
    pilot = found.judgements[0].estimate if found.judgements else found.leading[0].headline
    settings = found.layer.study.settings.intervals
    if wishes.margin is None and wishes.target is None:
        wishes = replace(wishes, target=found.layer.plan.target)
    if pilot.value is None or not isinstance(pilot.working, Worked):
        raise InputError(
            f"The pilot gives no {pilot.kind.title} to plan with, as {pilot.undefined}. Plan "
            "without it, from --shares and --expected."
        )
    data = pilot.working.data
    shares: Floats | None = None
    if found.layer.details_labels and not found.variable.scheme.numeric:
        people = found.gold.ratings
        if found.agreement:
            people = found.variable.ratings.in_round(found.agreement.scope.round).narrowed()
        shares = choice_counts(people.scheme, people.code_counts()) / len(people)
    can_assume = not (pilot.scope.model or shares is None or found.variable.scheme.level == "set")
    if wishes.shares is not None or wishes.expected is not None or wishes.per_item is not None:
        if not can_assume:
            raise InputError(
                "This pilot is simulated as it stands, since only coders who choose among labels "
                "can be assumed. Leave out --shares, --expected and --per-item."
            )
        assert isinstance(data, Patterns) and shares is not None
        shares = shares if wishes.shares is None else _checked_shares(wishes.shares)
        expected = pilot.value if wishes.expected is None else wishes.expected
        per_item = wishes.per_item or round(float(data.count @ data.sizes) / data.n)
        wishes = replace(wishes, expected=expected, per_item=per_item)
        simulation = _assumed(people.scheme, shares, wishes, settings)
    elif pilot.value in pilot.kind.bounds:
        remedy = "Say what you expect, as in: --expected 0.9" if can_assume else "Pilot more items."
        raise InputError(
            f"The pilot’s {pilot.kind.title} is {pilot.value:g}, which a larger study will hardly "
            f"repeat. {remedy}"
        )
    else:
        wishes = replace(wishes, expected=pilot.value)
        simulation = Simulation(pilot.working.calculation, LikeThese(data), settings)
    plan = _plan(found.name, simulation, wishes, pilot, brief)
    rarest = None if shares is None else _rarest(people.scheme.choices, shares, plan.items)
    return replace(plan, rarest=rarest, can_assume=can_assume)


def _checked_shares(given: Sequence[float]) -> Floats:
    """Shares or percentages. A lone share is that of one label against all others."""
    shares = np.array(given, dtype=float)
    if len(shares) == 1 and 0 < shares[0] < 1:
        shares = np.append(shares, 1 - shares)
    if not 2 <= len(shares) <= MOST_LABELS or not (shares > 0).all():
        raise InputError(f"--shares takes 2 to {MOST_LABELS} shares above 0, as in 0.7,0.3.")
    if not any(abs(shares.sum() / whole - 1) <= 0.02 for whole in (1, 100)):
        raise InputError(f"The shares add up to {shares.sum():g}. They should add up to 1.")
    return shares / shares.sum()


def _assumed(
    scheme: Scheme, shares: Floats, wishes: Wishes, settings: IntervalSettings
) -> Simulation:
    expected, per_item = float(wishes.expected or 0), wishes.per_item or 0
    if len(scheme) != len(shares):
        raise InputError(f"There are {len(scheme)} labels but {len(shares)} shares. Give each one.")
    if not 0 <= expected < 1:
        raise InputError(f"An expected agreement of {expected:g} is not from 0 to below 1.")
    if not 2 <= per_item <= MOST_PER_ITEM:
        raise InputError(f"An item gets from 2 to {MOST_PER_ITEM} coders, not {per_item}.")
    coders = AssumedCoders(scheme, shares, expected, per_item)
    example = coders.draw(coders.least, np.random.default_rng(0))
    offered = {metric.name: metric for metric in registry.offered("coders", example)}
    headline = registry.by_design("coders", scheme.level, list(offered))
    return Simulation(offered[headline], coders, settings)


def _plan(
    variable: str, simulation: Simulation, wishes: Wishes, pilot: Estimate | None, brief: bool
) -> SizePlan:
    if wishes.margin is None and wishes.target is None:
        wishes = replace(wishes, margin=USUAL_MARGIN)
    margin, target, expected = wishes.margin, wishes.target, wishes.expected or 0
    kind, population = simulation.metric.kind, simulation.population
    if margin is not None and not LEAST_MARGIN <= margin < kind.bounds[1]:
        raise InputError(
            f"A margin of {margin:g} is out of reach. Give half the width that the interval may "
            "have, such as 0.1."
        )
    if target is not None and not kind.bounds[0] < target < kind.bounds[1]:
        raise InputError(f"{kind.title} cannot be shown to pass {target:g}. Try a target like 0.8.")
    if target is not None and abs(expected - target) < LEAST_MARGIN:
        raise InputError(
            f"No study can settle a target of {target:g} if {kind.title} is {expected:.3g} itself. "
            "Ask for a margin instead, as in: --margin 0.05"
        )
    scope, margins, to_settle = Scope(variable), {}, None
    rough = Simulation(simulation.metric, population, simulation.settings, simulation.studies // 3)
    wanted = sorted({*([margin] if margin else []), *(() if brief else MARGINS)}, reverse=True)
    for one in progress.track(wanted, "Simulating studies"):
        variant = None if one == margin else f"margin-{one:g}"
        needed = ItemsNeeded(rough if variant else simulation, one)
        margins[one] = needed.estimate(scope.but(variant=variant))
    if target is not None:
        needed = ItemsNeeded(simulation, abs(expected - target), -1 if expected > target else 1)
        to_settle = needed.estimate(scope.but(variant="target" if margin else None))
    plan = SizePlan(variable, kind, wishes, pilot, population.group_size, margins, to_settle)
    for answer in plan.answers:
        if answer.undefined:
            raise InputError(f"For {kind.title}, {answer.undefined}. Ask for less, or add coders.")
    return plan


def _rarest(labels: Sequence[str], shares: Floats, items: int) -> RarestLabel:
    rarest = int(np.where(shares > 0, shares, np.inf).argmin())
    share = float(shares[rarest])
    return RarestLabel(
        labels[rarest], share, round(share * items), math.ceil(ENOUGH_CASES / share - 1e-9)
    )
