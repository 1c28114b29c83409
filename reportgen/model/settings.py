"""The authors' choices that change a number or what is shared."""

from dataclasses import dataclass
from typing import Literal

IntervalMethod = Literal["auto", "bayesian", "jackknife", "percentile", "analytic"]
Consensus = Literal["auto", "majority", "unanimous", "mean", "median", "dawid-skene"]
REVISION = 2
"""Counts the releases that corrected a method or added estimates. A bundle records its own."""


@dataclass(frozen=True)
class IntervalSettings:
    """How intervals are made. An earlier `revision` repeats a method that was since corrected."""

    method: IntervalMethod = "auto"
    confidence: float = 0.95
    resamples: int = 2000
    seed: int = 0
    revision: int = REVISION


@dataclass(frozen=True)
class Plan:
    """What the authors chose in advance: a metric, its target, and the label that matters."""

    metric: str | None = None
    target: float | None = None
    positive: str | None = None


@dataclass(frozen=True)
class Settings:
    """The settings of a study file that hold for all its variables."""

    consensus: Consensus = "auto"
    intervals: IntervalSettings = IntervalSettings()
    epsilon: float = 0.1
    anonymous: bool = False
    withhold_text: bool = False
    emails: bool = False
    hide: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    random_sample: bool = False
    """Whether the items with gold are a random sample of those that a model labelled."""
