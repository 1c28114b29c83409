"""Bounds by formula, for a count of successes and for F1."""

from __future__ import annotations

from scipy import special

from reportgen.metrics.intervals.bounds import Bounds, normal_point, percent, tails
from reportgen.model.expression import calculate
from reportgen.model.step import Instruction, Instructions

_REACH = "z * sqrt(k * (n - k) / n + z ** 2 / 4)"
_WILSON = "(k + z ** 2 / 2 - r) / (n + z ** 2)", "(k + z ** 2 / 2 + r) / (n + z ** 2)"


def wilson(hits: float, tries: float, confidence: float) -> Bounds:
    """Wilson's bounds, mended for a count near either end as by Brown, Cai and DasGupta (2001)."""
    known = {"k": hits, "n": tries, "z": normal_point(confidence)}
    known["r"] = calculate(_REACH, known)

    def steps() -> Instructions:
        yield Instruction(
            "Wilson’s bounds",
            f"They take in every share under which k = {hits:,.6g} of n = {tries:,.6g} would be no "
            f"surprise. The middle {percent(confidence)} of a normal distribution lies within "
            f"z = {known['z']:.3f} of its mean.",
            f"r = {_REACH}",
            f"lower = {_WILSON[0]}",
            f"upper = {_WILSON[1]}",
            **known,
        )

    low, high = (float(calculate(formula, known)) for formula in _WILSON)
    bounds = Bounds("wilson", low, high, steps)
    few = 2 if tries <= 50 else 3
    counts = {"G_1": hits, "G_2": tries - hits}
    mended = {
        name: special.gammaincinv(k, 1 - confidence) for name, k in counts.items() if 0 < k <= few
    }
    if not mended:
        return bounds
    return bounds.then(
        "Allow for a very small count",
        "Wilson’s bound is too tight beside a count of a few. G is the mean of a Poisson count "
        f"that reaches that many only {percent(1 - confidence)} of the time.",
        "min(L, G_1 / n)" if "G_1" in mended else "L",
        "max(U, 1 - G_2 / n)" if "G_2" in mended else "U",
        n=tries,
        **mended,
    )


def jeffreys_f1(hits: float, misses: float, confidence: float) -> Bounds:
    """F1 is 2q / (1 + q) of the proportion q = hits / (hits + misses), with Jeffreys' prior."""
    low, high = special.betaincinv(hits + 0.5, misses + 0.5, tails(confidence))

    def steps() -> Instructions:
        yield Instruction(
            "The share of matches",
            "F1 follows from q, the share of matches among all that either side has. What q could "
            "be is a beta distribution, whose two numbers are the counts with a half added.",
            "a = matches + 0.5",
            "b = others + 0.5",
            matches=hits,
            others=misses,
        )

    return Bounds("beta", low, high, steps).then(
        "From that share to F1",
        f"The middle {percent(confidence)} of that distribution runs from L to U.",
        "2 * L / (1 + L)",
        "2 * U / (1 + U)",
    )
