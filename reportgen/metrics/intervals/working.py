"""The steps of the bounds that come of reweighting a sample."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from reportgen.metrics.intervals.bounds import percent, tails
from reportgen.model.arrays import Floats
from reportgen.model.expression import calculate
from reportgen.model.step import Histogram, Instruction, Instructions, solve
from reportgen.model.table import Column, summed

DRAWS_SHOWN = 3
BINS = 30


def first_draws(why: str, rows: Sequence[Column], draws: Floats, values: Floats) -> Instruction:
    """`draws` has a line for each of the first draws, and a column for each of the `rows`."""
    given = ", ".join(
        f"{value:.3f}".replace("-", "−").replace("nan", "no value")
        for value in values[: len(draws)]
    )
    drawn = (summed(f"Draw\u00a0{n}", weights) for n, weights in enumerate(draws, 1))
    said = f"{why} With these counts in place of the real ones, the first draws give {given}."
    return Instruction("Draw the study again", said, *rows, *drawn)


def percentiles(values: Floats, confidence: float) -> Instruction:
    ordered = np.sort(values[np.isfinite(values)])
    ends, places = [], []
    for name, tail in zip(("lower", "upper"), tails(confidence), strict=True):
        place = round((len(ordered) - 1) * tail, 9)
        below, above = math.floor(place), min(math.floor(place) + 1, len(ordered) - 1)
        a, b = f"x_{below + 1}", f"x_{above + 1}"
        known = {a: ordered[below], b: ordered[above], "f": round(place - below, 9)}
        ends.append(solve(f"{name} = {a} + f * ({b} - {a})", **known))
        places.append(f"{place + 1:,.10g}")
    low, high = ends[0].result, ends[1].result
    # A few wild draws would squeeze all the others into one bar.
    shown = max(ordered[0], 2 * low - high), min(ordered[-1], 2 * high - low)
    counts, edges = np.histogram(ordered.clip(*shown), BINS, shown)
    some = " that have a value" * (len(ordered) < len(values))
    return Instruction(
        f"Keep the middle {percent(confidence)}",
        f"Put the {len(ordered):,} draws{some} in order. The bounds lie at places {places[0]} and "
        f"{places[1]}, a fraction f of the way from one draw to the next.",
        Histogram(edges, counts, low, high),
        *ends,
    )


def jackknife(unit: str, names: Column, copies: Floats, values: Floats) -> Instructions:
    n, alike = copies.sum(), bool((copies > 1).any())
    times = "m_i * " * alike
    yield Instruction(
        f"Leave out one {unit} at a time",
        f"Work the measure out n = {n:,.0f} times, each time without one {unit}."
        + " Those that are alike give the same value, and share a row." * alike,
        names,
        summed("Times", copies, "m_i") if alike else None,
        Column("Value without it", values, "x_i"),
        f"M = sum({times}x_i, i) / n",
        n=n,
    )
    yield Instruction(
        "The standard error",
        f"The further these values scatter, the more the result hangs on which {unit}s were taken.",
        f"S = sum({times}(x_i - M) ** 2, i)",
        "SE = sqrt((n - 1) / n * S)",
    )


def linearised(unit: str, names: Column, copies: Floats, influence: Floats) -> Instruction:
    return Instruction(
        "The standard error",
        f"The influence of one {unit} is how fast the measure would change if the study held a "
        "larger share of its kind. Gwet’s variance adds up the squares of these.",
        names,
        summed("Times", copies, "m_i"),
        Column("Influence", influence, "u_i"),
        "S = sum(m_i * u_i ** 2, i)",
        "SE = sqrt(S / (n * (n - 1)))",
        n=copies.sum(),
    )


def student(t: float, units: float, confidence: float) -> str:
    return (
        f"With {units - 1:,.0f} degrees of freedom, the middle {percent(confidence)} of Student’s "
        f"distribution lies within t = {t:.3f} of 0."
    )


def symmetric(value: float, error: float, t: float, about_t: str) -> Instruction:
    ends = "lower = x - t * SE", "upper = x + t * SE"
    return Instruction("Reach out to either side", about_t, *ends, x=value, t=t, SE=error)


def transformed(
    value: float, error: float, t: float, about_t: str, limits: tuple[float, float], most: float
) -> Instructions:
    """The ± on the scale of the logit, or of the logarithm where the range has only one end."""
    back = "(a + b * exp(z {0} r)) / (1 + exp(z {0} r))"
    scale, slope, signs = "ln((x - a) / (b - x))", "t * SE * (1 / (x - a) + 1 / (b - x))", "-+"
    lies = f"between a = {limits[0]:g} and b = {limits[1]:g}"
    if limits[1] == math.inf:
        scale, slope, back = "ln(x - a)", "t * SE / (x - a)", "a + exp(z {0} r)"
        lies = f"above a = {limits[0]:g}"
    elif limits[0] == -math.inf:
        scale, slope, back = "ln(b - x)", "t * SE / (b - x)", "b - exp(z {0} r)"
        signs, lies = "+-", f"below b = {limits[1]:g}"
    known = {"x": value, "a": limits[0], "b": limits[1], "t": t, "SE": error}
    if calculate(slope, known) > most:
        slope = f"min({slope}, {most})"
    why = (
        f"The value x lies {lies}, and so must its bounds. It is carried to a point z on an "
        f"endless scale, where the interval reaches r to either side. {about_t}"
    ).replace("= -", "= −")
    yield Instruction("Move to a scale with no ends", why, f"z = {scale}", f"r = {slope}", **known)
    ends = f"lower = {back.format(signs[0])}", f"upper = {back.format(signs[1])}"
    yield Instruction("And back", "Carry both ends back to the measure’s own scale.", *ends)
