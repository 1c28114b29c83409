"""Charts on two numeric axes: two raters' values, their differences, and a model's confidence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np

from reportgen.analysis.sections.measures.probabilities import ForecastScores
from reportgen.analysis.sections.measures.scales import PairOnScale
from reportgen.metrics.core.sums import distinct, tally
from reportgen.metrics.intervals.proportions import wilson
from reportgen.model.arrays import Floats
from reportgen.render import numbers
from reportgen.render.charts.chart import (
    BLUE,
    DESCRIBED,
    INK,
    ORANGE,
    Canvas,
    Chart,
    Row,
    in_two_widths,
    layer,
    texts,
)
from reportgen.render.text import counted, one_line, shortened

SIDE, WIDEST, AXIS = 330, 460, 70
"""In pixels: a square plot, any other, and what an axis takes beside it."""
MOST_POINTS, CELLS = 400, 30
"""More points than this are gathered on a grid with so many cells each way."""
MOST_LABELS_NAMED = 12
_GRID: dict[str, Any] = {"grid": True, "gridColor": INK, "gridOpacity": 0.1, "tickCount": 6}


class Frame:
    """Two axes with these titles and domains, on which rows with the keys x and y are drawn."""

    def __init__(self, titles: Sequence[str], *domains: Sequence[float], **axis: Any) -> None:
        x, y = (alt.Scale(domain=list(map(float, d)), nice=False, zero=False) for d in domains)
        across, up = (
            alt.Axis(
                title=shortened(one_line(title), 50), titleFontWeight="normal", **_GRID, **axis
            )
            for title in titles
        )
        self.axes = alt.X("x:Q", scale=x, axis=across), alt.Y("y:Q", scale=y, axis=up)

    def on(self, rows: list[Row]) -> alt.Chart:
        return layer(rows).encode(*self.axes)

    def line(self, *points: tuple[float, float], **style: Any) -> alt.Chart:
        rows = [{"x": float(x), "y": float(y)} for x, y in points]
        return self.on(rows).mark_line(clip=True, **{"color": INK, "strokeWidth": 1, **style})

    def guide(self, *points: tuple[float, float], dash: int = 5) -> alt.Chart:
        return self.line(*points, color=ORANGE, strokeWidth=1.5, strokeDash=[dash, 3])

    def intervals(self, rows: list[Row], **style: Any) -> alt.Chart:
        return self.on(rows).mark_rule(**style).encode(alt.Y("low:Q"), alt.Y2("high:Q"))

    def words(self, x: float, y: float, shown: str, **style: Any) -> alt.Chart:
        return texts([{"x": x, "y": y, "shown": shown}], **style).encode(*self.axes)

    def dots(self, rows: list[Row], largest: int, opacity: float = 0.55) -> alt.Chart:
        """Each with an area in proportion to its `items`, but never too small to see."""
        most = max(row["items"] for row in rows)
        for row in rows:
            row["area"] = max(22, min(largest, 30 * most) * row["items"] / most)
        dots = self.on(rows).mark_circle(color=BLUE, opacity=opacity)
        return dots.encode(alt.Size("area:Q", scale=None), DESCRIBED)


def _padded(*values: Any) -> tuple[float, float]:
    low, high = (float(pick(np.hstack(values))) for pick in (np.min, np.max))
    margin = (high - low) * 0.07 or 0.5
    return low - margin, high + margin


def _points(canvas: Canvas, x: Floats, y: Floats, count: Floats, names: Sequence[str]) -> list[Row]:
    fineness = CELLS if len(x) > MOST_POINTS else 10**6
    across, up = (
        np.rint((v - v.min()) / (np.ptp(v) or 1) * fineness).astype(np.int64) for v in (x, y)
    )
    cell = distinct(across * (fineness + 1) + up)[1]
    items = tally(cell, count)
    rows = []
    for n, *at in zip(items, *(tally(cell, count * v) / items for v in (x, y)), strict=True):
        said = "; ".join(f"{name}: {numbers.pencil(v)}" for name, v in zip(names, at, strict=True))
        mark = canvas.mark(f"{said}. {counted(round(n), 'item')}")
        rows.append({"x": at[0], "y": at[1], "items": n, "mark": mark})
    return rows


def _in_code_points(text: str) -> str:
    units = np.frombuffer(text.encode("utf-16-le"), "<u2")
    return "'" + "".join(f"\\u{unit:04x}" for unit in units) + "'"


@in_two_widths
def scatter(canvas: Canvas, pair: PairOnScale) -> Chart:
    """The second rater's values over the first's, with the line on which they are equal."""
    (x, y), scheme, side = pair.values, pair.data.scheme, min(SIDE, canvas.width - AXIS)
    low, high = _padded(x, y)
    axis: dict[str, Any] = {}
    if not scheme.numeric and len(scheme) <= MOST_LABELS_NAMED:
        low, high = 0.5, len(scheme) + 0.5
        # As code points, so that a label is never read as part of the expression.
        names = ", ".join(_in_code_points(shortened(one_line(name), 9)) for name in scheme.labels)
        labelled = f"[{names}][datum.value - 1]"
        axis = {"values": scheme.values.tolist(), "labelExpr": labelled, "labelOverlap": True}
    frame = Frame(pair.data.raters, (low, high), (low, high), **axis)
    layers = [
        frame.dots(_points(canvas, x, y, pair.data.count, pair.data.raters), largest=520),
        frame.line((low, low), (high, high), opacity=0.6),
    ]
    if pair.is_shifted:
        layers.append(frame.guide(*((end, end + float(pair.shift)) for end in (low, high))))
    return canvas.chart(layers, side, side)


@in_two_widths
def differences(canvas: Canvas, pair: PairOnScale) -> Chart | None:
    """Bland and Altman's plot: each item's difference over its mean, with the limits."""
    if not (limits := pair.limits):
        return None
    x, y = pair.values
    first, second = (shortened(name, 16) for name in pair.data.raters)
    titles, (left, right) = ("Mean of the two", f"{second} minus {first}"), _padded((x + y) / 2)
    frame = Frame(titles, (left, right), _padded(y - x, limits, 0))
    layers = [
        frame.line((left, 0), (right, 0), opacity=0.6),
        frame.dots(_points(canvas, (x + y) / 2, y - x, pair.data.count, titles), largest=320),
    ]
    for at in dict.fromkeys(limits):
        layers.append(frame.guide((left, at), (right, at), dash=5 if at == limits[1] else 2))
        layers.append(frame.words(right, at, numbers.signed(at), align="left", dx=5))
    return canvas.chart(layers, min(WIDEST, canvas.width - AXIS - 40), 240)


@in_two_widths
def reliability(canvas: Canvas, scores: ForecastScores, confidence: float) -> Chart:
    """Each bin's accuracy over its mean confidence, with its interval."""
    bins, side, rows = scores.confidences.bins, min(SIDE, canvas.width - AXIS), []
    for name, (_, items, claimed, right) in zip(bins.names, zip(*bins, strict=True), strict=True):
        low, high = wilson(right, items, confidence)
        said = f"Confidence {name}: right on {right:,.0f} of {counted(round(items), 'item')}"
        point = {"x": claimed / items, "y": right / items, "items": items}
        rows.append(point | {"mark": canvas.mark(said), "low": max(0, low), "high": min(1, high)})
    frame = Frame(("Confidence", "Right"), (0, 1), (0, 1), format="%")
    layers = [
        frame.line((0, 0), (1, 1), opacity=0.6),
        frame.words(0.98, 0.04, "too sure", align="right", opacity=0.7),
        frame.words(0.02, 0.95, "too modest", align="left", opacity=0.7),
        frame.intervals(rows, color=BLUE, strokeWidth=1.5, opacity=0.7),
        frame.dots(rows, largest=260, opacity=1),
    ]
    return canvas.chart(layers, side, side)


@in_two_widths
def checking(canvas: Canvas, scores: ForecastScores) -> Chart | None:
    """The accuracy of the unchecked replies over the share that people check."""
    curve, chosen = scores.curve, scores.checking
    if len(curve.checked) < 2 or not chosen:
        return None
    # The last few replies alone would say little, and swing widely.
    last = max(0.9, chosen.checked, curve.checked[1])
    shown = np.unique(np.searchsorted(curve.checked, np.linspace(0, last, 91), "right").clip(1) - 1)
    rest, interval = chosen.rest, chosen.rest.interval
    lowest = min(curve.accuracy[shown].min(), interval.low if interval else 1)
    floor = np.clip(np.floor(lowest * 10 - 0.2) / 10, 0, 0.9)
    frame = Frame(("Checked by people", "Accuracy of the rest"), (0, last), (floor, 1), format="%")
    points = zip(curve.checked[shown], curve.accuracy[shown], strict=True)
    layers = [frame.line(*points, color=BLUE, strokeWidth=2)]
    if interval:
        said = f"{numbers.percent(chosen.checked)} checked: {numbers.percent(rest.value)} right"
        point = {"x": chosen.checked, "y": rest.value, "low": interval.low, "high": interval.high}
        rows: list[Row] = [{**point, "mark": canvas.mark(said)}]
        dot = frame.on(rows).mark_circle(color=ORANGE, size=90, opacity=1).encode(DESCRIBED)
        layers += [frame.intervals(rows, color=ORANGE, strokeWidth=2), dot]
    return canvas.chart(layers, min(WIDEST, canvas.width - AXIS), 220)
