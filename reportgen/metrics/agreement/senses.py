"""Agreement on word senses, where each word has labels of its own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.metrics.comparison.benchmark import benchmark_kinds
from reportgen.metrics.core.families import ALPHA
from reportgen.metrics.core.metric import Metric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sample import Sample
from reportgen.metrics.core.sums import Statistic, ratio, scatter, spread, tally
from reportgen.model.arrays import Floats, Ints
from reportgen.model.bands import KRIPPENDORFF
from reportgen.model.estimate import Kind
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column, summed


class StratifiedAlpha(Metric[Patterns]):
    """α with chance taken within each word. No label is shared: `word` gives each one's word."""

    kind = Kind(
        "stratified_alpha", "Stratified α", ALPHA, "krippendorff2011", (KRIPPENDORFF,), (-1.0, 1.0)
    )
    fails = "each word was given only one sense, so the formula gives 0/0"

    def __init__(self, word: Ints, words: Sequence[str]) -> None:
        self.word, self.words = word, words
        self._by_word = scatter(np.arange(len(word)), word, (len(word), len(words)))

    def _observed(self, data: Patterns) -> Floats:
        return data.pair_totals(1.0 * (data.pairs.first != data.pairs.second)) / (data.sizes - 1)

    def _expected(self, margins: Floats) -> tuple[Floats, Floats]:
        """For each word, its ratings, and those times its expected disagreement."""
        n = margins @ self._by_word
        return n, np.nan_to_num(ratio(n**2 - margins**2 @ self._by_word, np.maximum(n - 1, 0)))

    def statistic(self, data: Patterns) -> Statistic:
        def formula(observed: Floats, margins: Floats) -> Floats:
            return 1 - ratio(observed, self._expected(margins)[1].sum(axis=-1))

        counts = spread(data.row, data.label, (len(data), len(self.word)))
        return Statistic.of(formula, self._observed(data), counts)

    def steps(self, data: Patterns) -> Instructions:
        n, expected = self._expected(data.margins())
        share = (data.count * self._observed(data) / data.sizes)[data.row]
        observed, used = tally(self.word[data.label], share, len(n)), np.flatnonzero(n)
        yield Instruction(
            "Take each word alone",
            "Observed and expected disagreement are those of the word’s own α, so that chance "
            "never pairs a sense of one word with a sense of another.",
            Column("Word", [self.words[word] for word in used.tolist()]),
            summed("Ratings", n[used], "n_w"),
            Column("Observed", observed[used] / n[used], "D_o"),
            Column("Expected", expected[used] / n[used], "D_e"),
        )
        formula = "alpha = 1 - sum(n_w * D_o, w) / sum(n_w * D_e, w)"
        yield Instruction("Pool the words", "Each word counts as often as it was rated.", formula)


@dataclass(frozen=True, eq=False)
class Consent(Sample):
    """For each item, the shares of coder pairs that agree and of coders who match a model."""

    human: Floats
    model: Floats


class MeanConsent(Metric[Consent]):
    """Chance is the same for a coder and a model on the same words, so it is left in both."""

    needs = "no item has two coders and a reply"

    def __init__(self, side: str) -> None:
        self.formula, self.sentence = _SIDES[side]
        self.kind = dict(zip(_SIDES, benchmark_kinds(), strict=True))[side]
        self.signs = {"human": (1, 0), "model": (0, 1), "gap": (-1, 1)}[side]

    def statistic(self, data: Consent) -> Statistic:
        return Statistic.mean(self.signs[0] * data.human + self.signs[1] * data.model)

    def steps(self, data: Consent) -> Instructions:
        human, model = data.count @ data.human, data.count @ data.model
        yield Instruction("Average over the items", self.sentence, self.formula, H=human, M=model)


_SIDES = {
    "human": (
        "p_H = H / n",
        "H adds up, item by item, the share of pairs of coders who chose the same sense.",
    ),
    "model": (
        "p_M = M / n",
        "M adds up, item by item, the share of coders who chose the model’s sense.",
    ),
    "gap": (
        "Delta = M / n - H / n",
        "Above 0, the model agrees with a coder more often than another coder does.",
    ),
}
