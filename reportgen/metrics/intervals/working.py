"""The steps of the bounds that come of reweighting a sample."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from reportgen.metrics.core.tables import summed
from reportgen.metrics.intervals.bounds import percent, tails
from reportgen.model.arrays import Floats
from reportgen.model.step import Equation, Histogram, Step, solve
from reportgen.model.table import Column, Table

DRAWS_SHOWN = 3
BINS = 30


def first_draws(why: str, rows: Sequence[Column], draws: Floats, values: Floats) -> Step:
    """`draws` has a line for each of the first draws, and a column for each of the `rows`."""
    given = ", ".join(
        f"{value:.3f}".replace("-", "−").replace("nan", "no value")
        for value in values[: len(draws)]
    )
    drawn = (summed(f"Draw\u00a0{n}", weights) for n, weights in enumerate(draws, 1))
    said = f"{why} With these counts in place of the real ones, the first draws give {given}."
    return Step("Draw the study again", said, table=Table.of(*rows, *drawn))


def percentiles(values: Floats, confidence: float) -> Step:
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
    return Step(
        f"Keep the middle {percent(confidence)}",
        f"Put the {len(ordered):,} draws{some} in order. The bounds lie at places {places[0]} and "
        f"{places[1]}, a fraction f of the way from one draw to the next.",
        tuple(ends),
        histogram=Histogram(edges, counts, low, high),
    )


def jackknife(unit: str, names: Column, copies: Floats, values: Floats) -> Iterator[Step]:
    known = {"m_i": copies, "x_i": values, "n": copies.sum()}
    alike = bool((copies > 1).any())
    times = "m_i * " * alike
    mean = solve(f"M = sum({times}x_i, i) / n", **known)
    yield Step(
        f"Leave out one {unit} at a time",
        f"Work the measure out n = {known['n']:,.0f} times, each time without one {unit}."
        + " Those that are alike give the same value, and share a row." * alike,
        (mean,),
        Table.of(
            names,
            summed("Times", copies, "m_i") if alike else None,
            Column("Value without it", values, "x_i"),
        ),
    )
    squares = solve(f"S = sum({times}(x_i - M) ** 2, i)", M=mean, **known)
    yield Step(
        "The standard error",
        f"The further these values scatter, the more the result hangs on which {unit}s were taken.",
        (squares, solve("SE = sqrt((n - 1) / n * S)", S=squares, **known)),
    )


def linearised(unit: str, names: Column, copies: Floats, influence: Floats) -> Step:
    squares = solve("S = sum(m_i * u_i ** 2, i)", m_i=copies, u_i=influence)
    error = solve("SE = sqrt(S / (n * (n - 1)))", S=squares, n=copies.sum())
    return Step(
        "The standard error",
        f"The influence of one {unit} is how fast the measure would change if the study held a "
        "larger share of its kind. Gwet’s variance adds up the squares of these.",
        (squares, error),
        Table.of(names, summed("Times", copies, "m_i"), Column("Influence", influence, "u_i")),
    )


def student(t: float, units: float, confidence: float) -> str:
    return (
        f"With {units - 1:,.0f} degrees of freedom, the middle {percent(confidence)} of Student’s "
        f"distribution lies within t = {t:.3f} of 0."
    )


def symmetric(value: float, error: Equation | float, t: float, about_t: str) -> Step:
    known = {"x": value, "t": t, "SE": error}
    ends = solve("lower = x - t * SE", **known), solve("upper = x + t * SE", **known)
    return Step("Reach out to either side", about_t, ends)


def transformed(
    value: float, error: float, t: float, about_t: str, limits: tuple[float, float], most: float
) -> Iterator[Step]:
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
    z, reach = solve(f"z = {scale}", **known), solve(f"r = {slope}", **known)
    if reach.result > most:
        reach = solve(f"r = min({slope}, {most})", **known)
    yield Step(
        "Move to a scale with no ends",
        f"The value x lies {lies}, and so must its bounds. It is carried to a point z on an "
        f"endless scale, where the interval reaches r to either side. {about_t}".replace(
            "= -", "= −"
        ),
        (z, reach),
    )
    names = zip(("lower", "upper"), signs, strict=True)
    ends = tuple(
        solve(f"{name} = {back.format(sign)}", z=z, r=reach, **known) for name, sign in names
    )
    yield Step("And back", "Carry both ends back to the measure’s own scale.", ends)
