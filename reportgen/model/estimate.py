"""A number, with what it is about, how sure it is and how it was reached."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Protocol

from reportgen.model.bands import Scale
from reportgen.model.scheme import Level
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Step

NARROWING = ("round", "split", "subset", "model", "versus", "coder", "run", "label", "variant")


@dataclass(frozen=True)
class Interval:
    """From `low` to `high`, by `method`, at the level `confidence`.

    `caveat` is set where the method is known to cover less often than `confidence` says.
    """

    low: float
    high: float
    method: str
    confidence: float
    caveat: str | None = None

    def __iter__(self) -> Iterator[float]:
        """So that `low, high = interval` works."""
        return iter((self.low, self.high))


@dataclass(frozen=True)
class Scope:
    """What an estimate is about. Where a study has two coders, their pair is its `sole_pair`."""

    variable: str = "label"
    coders: tuple[str, str] | None = None
    model: str | None = None
    versus: str | None = None
    label: str | None = None
    subset: str | None = None
    run: str | None = None
    round: str | None = None
    split: str | None = None
    variant: str | None = None
    sole_pair: bool = False
    coder: str | None = None

    def but(self, **changes: Any) -> Scope:
        return replace(self, **changes)

    @property
    def narrowing(self) -> dict[str, str]:
        return {key: value for key in NARROWING if (value := getattr(self, key)) is not None}

    def identify(self, metric: str) -> str:
        """
        >>> Scope(model="gpt 4", label="+").identify("f1")
        'label.f1.model-gpt_20_4.label-_2b_'
        """
        keys = [f"{key}-{_slug(value)}" for key, value in self.narrowing.items()]
        if self.coders and not self.sole_pair:
            keys.append("coders-" + ".".join(map(_slug, self.coders)))
        return ".".join([_slug(self.variable), metric, *keys])


def _slug(text: str) -> str:
    """Safe in an anchor, and different for different texts."""
    return re.sub(r"[^A-Za-z0-9-]", lambda match: f"_{ord(match[0]):x}_", text)


@dataclass(frozen=True)
class Family:
    """Metrics that share a page of worked calculations. One that is `apart` has its own table."""

    name: str
    title: str
    lesson: str | None = None
    apart: bool = False


Compared = Literal["coders", "pair", "model", "coders by label", "model by label"]
"""All coders, each pair of three or more, or a model and gold; overall, or one label at a time."""

MetricRole = Literal[
    "brief for coders",  # Also measured in each subset.
    "brief for models",  # Likewise, and for the baseline.
    "brief for numbers",  # Sums a model up on a scale of measurements.
    "main",  # Keeps its working where a tag set is too large for all to do so.
    "observed",  # The plain share of matches, which prose gives before any coefficient.
    "ranks",  # Orders the models, unless the plan names another metric.
    "tested",  # The difference between two models has a p-value.
    "counts invalid",  # Has no variant for the valid replies alone.
    "valid replies",  # Leaves the invalid replies out by itself.
    "no interval",
    "part",  # Half of an F1, which a crowded table leaves out.
    "second",  # A methods paragraph gives it after the headline.
]


@dataclass(frozen=True)
class Kind:
    """What a metric declares about itself: its names, how it is read, and where it is used.

    `name` is its key in `results.json`, and `source` that of its reference. `leads` holds the
    levels at which the design makes it the headline, with "any" where no other metric does. With
    two coders it `repeats` the metric so named. `peers` holds the lines of other libraries that
    give the same value, by the situation in which they do. Only odd data take it below its
    `usual_floor`.
    """

    name: str
    title: str
    family: Family
    source: str | None = None
    scales: tuple[Scale, ...] = ()
    bounds: tuple[float, float] = (0.0, 1.0)
    _: KW_ONLY
    usual_floor: float | None = None
    written: Literal["decimal", "share", "signed", "p-value", "count"] = "decimal"
    better: Literal["higher", "lower", "nearer zero"] = "higher"
    lesson: str | None = None
    compares: tuple[Compared, ...] = ()
    requires: tuple[Literal["named coders", "a pair"], ...] = ()
    leads: Mapping[Compared, tuple[Level | Literal["any"], ...]] = field(
        default_factory=dict, hash=False
    )
    roles: tuple[MetricRole, ...] = ()
    repeats: str | None = None
    credit: Literal["near misses", "overlap"] | None = None
    difference_of: str | None = None
    peers: Mapping[str, str] = field(default_factory=dict, hash=False)

    def limits(self, value: float) -> tuple[float, float]:
        """The range within which an interval around this value is kept."""
        usual = self.usual_floor is not None and value >= self.usual_floor - 1e-12
        return (self.usual_floor or 0.0, self.bounds[1]) if usual else self.bounds

    def merit(self, value: float) -> float:
        """A number that is higher for the better of two values."""
        return {"higher": value, "lower": -value, "nearer zero": -abs(value)}[self.better]

    def merits(self, low: float, high: float) -> tuple[float, float]:
        """The least and the greatest merit of the values in an interval."""
        merits = [self.merit(value) for value in (low, high, min(max(low, 0.0), high))]
        return min(merits), max(merits)

    def difference(self, title: str | None = None, **declared: Any) -> Kind:
        """The kind of one model's value minus another's."""
        reach = self.bounds[1] - self.bounds[0]
        return Kind(
            f"{self.name}_difference",
            "Difference in " + (title or (self.title if self.title.isupper() else "F1")),
            COMPARISON,
            bounds=(-reach, reach),
            written="signed",
            better=self.better,
            difference_of=self.name,
            **declared,
        )


COMPARISON = Family("comparison", "Differences between models", "certainty")


class Working(Protocol):
    """A metric with its data, from which the costly parts come when first asked for."""

    def interval(self, settings: IntervalSettings) -> Interval | None: ...

    def steps(self) -> tuple[Step, ...]: ...

    def interval_steps(self, settings: IntervalSettings) -> tuple[Step, ...]: ...


@dataclass(frozen=True, eq=False)
class Estimate:
    """`value` is None where it is `undefined`, which then says why. `n` counts the items used.

    With no `working`, or no `settings`, an estimate has no steps, or no interval.
    """

    kind: Kind
    value: float | None
    n: int
    undefined: str | None = None
    scope: Scope = field(default_factory=Scope)
    settings: IntervalSettings | None = None
    working: Working | None = None

    def __float__(self) -> float:
        return math.nan if self.value is None else self.value

    @property
    def metric(self) -> str:
        return self.kind.name

    @cached_property
    def id(self) -> str:
        return self.scope.identify(self.metric)

    @cached_property
    def interval(self) -> Interval | None:
        if self.value is None or not self.working or not self.settings:
            return None
        return self.working.interval(self.settings)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return self.working.steps() if self.working and self.n else ()

    @cached_property
    def interval_steps(self) -> tuple[Step, ...]:
        """The last two equations give the interval's bounds."""
        if not (self.interval and self.working and self.settings):
            return ()
        return self.working.interval_steps(self.settings)
