"""Models against each other, and against the human benchmark."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.analysis.core.judgement import Verdict, verdict_on
from reportgen.analysis.core.recorder import Estimates
from reportgen.model.estimate import Estimate, Scope

LOW_BAR = 0.4


@dataclass(frozen=True, eq=False)
class AlternativeTest:
    """The alternative annotator test. `tested` counts the coders who have enough items for it."""

    epsilon: float
    winning_rates: dict[float, Estimate]
    advantage: Estimate
    tested: int

    @property
    def has_verdict(self) -> bool:
        """With two coders a single rejection would pass, so the test decides nothing."""
        return self.tested > 2

    @property
    def passes_at(self) -> list[float]:
        return [e for e, rate in self.winning_rates.items() if (rate.value or 0) >= 0.5]


@dataclass(frozen=True, eq=False)
class Benchmark:
    """How the coders agree with each other, and how a model agrees with them.

    `naive` is the model's κ against gold, which is not to be set beside the coders' κ.
    """

    human: Estimate
    model: Estimate
    gap: Estimate
    naive: Estimate | None = None
    test: AlternativeTest | None = None

    @property
    def scope(self) -> Scope:
        return self.gap.scope

    @property
    def verdict(self) -> Verdict:
        return verdict_on(self.gap)

    @property
    def is_low_bar(self) -> bool:
        """Whether the coders agree so little that matching them shows nothing."""
        return float(self.human) < LOW_BAR


@dataclass(frozen=True, eq=False)
class Contrast:
    """`scope.model` minus `scope.versus`, by the name of each score that is subtracted.

    The first difference may have a paired test, whose p-value is `adjusted` for all the pairs.
    """

    differences: Estimates
    p_value: Estimate | None = None
    adjusted: Estimate | None = None

    @property
    def difference(self) -> Estimate:
        return next(iter(self.differences.values()))

    @property
    def scope(self) -> Scope:
        return self.difference.scope

    @property
    def verdict(self) -> Verdict:
        return verdict_on(self.difference)


@dataclass(frozen=True, eq=False)
class Comparison:
    """The models of one split against each other.

    `ranking` holds the estimate by which each is ranked, the best first. `groups` counts the
    groups behind the tests, where there are any, and `level` is the tests' level.
    """

    scope: Scope
    ranking: tuple[Estimate, ...]
    macro_f1_leader: str | None
    contrasts: tuple[Contrast, ...]
    level: float
    groups: int | None
    has_runs: bool

    @property
    def leader(self) -> str:
        return self.ranking[0].scope.model or ""

    @property
    def with_leader(self) -> dict[str, Contrast]:
        """Each other model's contrast with the leader, the next best first."""
        by_pair = {frozenset((c.scope.model, c.scope.versus)): c for c in self.contrasts}
        others = (estimate.scope.model or "" for estimate in self.ranking[1:])
        return {name: by_pair[frozenset((self.leader, name))] for name in others}

    @property
    def same_items(self) -> bool:
        return len({e.n for e in (*self.ranking, *(c.difference for c in self.contrasts))}) == 1

    @property
    def is_tested(self) -> bool:
        """Whether the ranking's own metric has a paired comparison."""
        return self.ranking[0].metric in self.contrasts[0].differences

    @property
    def too_few_groups(self) -> bool:
        """Whether flipping the groups' signs could not reach the level, whatever the data."""
        return bool(self.groups and 2 * 0.5**self.groups * len(self.contrasts) >= self.level)

    @property
    def adjustment_matters(self) -> bool:
        """Whether some rival would be told from the leader but for Holm's adjustment."""
        tests = ((c.p_value, c.adjusted) for c in self.with_leader.values())
        return any(
            p and adjusted and float(p) < self.level <= float(adjusted) for p, adjusted in tests
        )

    def rivals(self, beaten: bool) -> list[str]:
        """The other models that the leader is, or is not, shown to be better than."""
        return [name for name, one in self.with_leader.items() if self._wins(one) == beaten]

    def contenders(self, others: Sequence[Comparison]) -> list[str]:
        """The models that the leader of neither this nor any other comparison beats."""
        beaten = {name for one in (self, *others) for name in one.rivals(beaten=True)}
        return [name for e in self.ranking if (name := e.scope.model or "") not in beaten]

    def _wins(self, contrast: Contrast) -> bool:
        difference = contrast.differences.get(self.ranking[0].metric)
        leads = contrast.scope.model == self.leader
        if difference is contrast.difference and contrast.adjusted:
            ahead = float(contrast.difference) * (1 if leads else -1) > 0
            return ahead and float(contrast.adjusted) < self.level
        return bool(difference and verdict_on(difference) == ("better" if leads else "worse"))
