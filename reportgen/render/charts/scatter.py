"""Charts on two numeric axes: two raters' values, their differences, and a model's confidence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import altair as alt
import numpy as np

from reportgen.analysis.sections.measures.probabilities import ForecastScores
from reportgen.analysis.sections.measures.scales import PairOnScale
from reportgen.metrics.core.sums import distinct, tally
from reportgen.metrics.intervals.proportions import wilson
from reportgen.model.arrays import Floats
from reportgen.render import numbers
from reportgen.render.charts.chart import BLUE, INK, ORANGE, Chart, Marks, in_two_widths, layer
from reportgen.render.text import counted, one_line, shortened

SIDE, WIDEST, AXIS = 330, 460, 70
"""In pixels: a square plot, any other, and what an axis takes beside it."""
MOST_POINTS, CELLS = 400, 30
"""More points than this are gathered on a grid with so many cells each way."""
MOST_LABELS_NAMED = 12
Row = dict[str, Any]


class Frame(NamedTuple):
    """Two axes, on which layers of rows with the keys x and y are drawn."""

    x: alt.X
    y: alt.Y

    def on(self, rows: list[Row]) -> alt.Chart:
        return layer(rows).encode(x=self.x, y=self.y)

    def line(self, *points: tuple[float, float], **style: Any) -> alt.Chart:
        rows = [{"x": float(x), "y": float(y)} for x, y in points]
        return self.on(rows).mark_line(clip=True, **{"color": INK, "strokeWidth": 1, **style})

    def words(self, x: float, y: float, text: str, **style: Any) -> alt.Chart:
        marked = self.on([{"x": x, "y": y, "text": text}]).mark_text(**style)
        return marked.encode(text=alt.Text("text:N"))

    def dots(self, rows: list[Row], largest: int, opacity: float = 0.55) -> alt.Chart:
        """Each with an area in proportion to its `items`, but never too small to see."""
        most = max(row["items"] for row in rows)
        for row in rows:
            row["area"] = max(22, min(largest, 30 * most) * row["items"] / most)
        dots = self.on(rows).mark_circle(color=BLUE, opacity=opacity)
        return dots.encode(
            size=alt.Size("area:Q", scale=None), description=alt.Description("mark:N")
        )


def _frame(titles: Sequence[str], x: Sequence[float], y: Sequence[float], **axis: Any) -> Frame:
    def options(title: str, domain: Sequence[float]) -> dict[str, Any]:
        style: dict[str, Any] = {
            "grid": True,
            "gridColor": INK,
            "gridOpacity": 0.1,
            "tickCount": 6,
        } | axis
        return {
            "scale": alt.Scale(domain=list(map(float, domain)), nice=False, zero=False),
            "axis": alt.Axis(
                title=shortened(one_line(title), 50), titleFontWeight="normal", **style
            ),
        }

    return Frame(alt.X("x:Q", **options(titles[0], x)), alt.Y("y:Q", **options(titles[1], y)))


def _padded(*values: Any) -> tuple[float, float]:
    low, high = (float(pick(np.hstack(values))) for pick in (np.min, np.max))
    margin = (high - low) * 0.07 or 0.5
    return low - margin, high + margin


def _points(x: Floats, y: Floats, count: Floats, names: Sequence[str], marks: Marks) -> list[Row]:
    fineness = CELLS if len(x) > MOST_POINTS else 10**6
    across, up = (
        np.rint((v - v.min()) / (np.ptp(v) or 1) * fineness).astype(np.int64) for v in (x, y)
    )
    cell = distinct(across * (fineness + 1) + up)[1]
    items = tally(cell, count)
    rows = []
    for n, *at in zip(items, *(tally(cell, count * v) / items for v in (x, y)), strict=True):
        said = "; ".join(f"{name}: {numbers.pencil(v)}" for name, v in zip(names, at, strict=True))
        rows.append(
            {
                "x": at[0],
                "y": at[1],
                "items": n,
                "mark": marks.add(f"{said}. {counted(round(n), 'item')}"),
            }
        )
    return rows


@in_two_widths
def scatter(width: int, pair: PairOnScale) -> Chart:
    """The second rater's values over the first's, with the line on which they are equal."""
    marks, (x, y), scheme = Marks(), pair.values, pair.data.scheme
    low, high = _padded(x, y)
    axis: dict[str, Any] = {}
    if not scheme.numeric and len(scheme) <= MOST_LABELS_NAMED:
        low, high = 0.5, len(scheme) + 0.5
        # As code points, so that a label is never read as part of the expression.
        names = (
            "".join(
                f"\\u{unit:04x}"
                for unit in np.frombuffer(shortened(one_line(n), 9).encode("utf-16-le"), "<u2")
            )
            for n in scheme.labels
        )
        listed = ", ".join(f"'{name}'" for name in names)
        axis = {
            "values": scheme.values.tolist(),
            "labelExpr": f"[{listed}][datum.value - 1]",
            "labelOverlap": True,
        }
    frame = _frame(pair.data.raters, (low, high), (low, high), **axis)
    layers = [
        frame.dots(_points(x, y, pair.data.count, pair.data.raters, marks), largest=520),
        frame.line((low, low), (high, high), opacity=0.6),
    ]
    if pair.is_shifted:
        shift = float(pair.shift)
        layers.append(
            frame.line(
                (low, low + shift),
                (high, high + shift),
                color=ORANGE,
                strokeWidth=1.5,
                strokeDash=[5, 3],
            )
        )
    return Chart(
        alt.LayerChart(layer=layers, width=(side := min(SIDE, width - AXIS)), height=side), marks
    )


def differences(pair: PairOnScale) -> Chart | None:
    """Bland and Altman's plot: each item's difference over its mean, with the limits."""
    return _differences(pair, pair.limits) if pair.limits else None


@in_two_widths
def _differences(width: int, pair: PairOnScale, limits: tuple[float, float, float]) -> Chart:
    marks, (x, y) = Marks(), pair.values
    first, second = (shortened(name, 16) for name in pair.data.raters)
    titles, (left, right) = ("Mean of the two", f"{second} minus {first}"), _padded((x + y) / 2)
    frame = _frame(titles, (left, right), _padded(y - x, limits, 0))
    layers = [
        frame.line((left, 0), (right, 0), opacity=0.6),
        frame.dots(_points((x + y) / 2, y - x, pair.data.count, titles, marks), largest=320),
    ]
    for level in dict.fromkeys(limits):
        dashes = [5, 3] if level == limits[1] else [2, 3]
        layers.append(
            frame.line(
                (left, level), (right, level), color=ORANGE, strokeWidth=1.5, strokeDash=dashes
            )
        )
        layers.append(frame.words(right, level, numbers.signed(level), align="left", dx=5))
    return Chart(
        alt.LayerChart(layer=layers, width=min(WIDEST, width - AXIS - 40), height=240), marks
    )


@in_two_widths
def reliability(width: int, scores: ForecastScores, confidence: float) -> Chart:
    """Each bin's accuracy over its mean confidence, with its interval."""
    marks, bins, rows = Marks(), scores.confidences.bins, []
    for name, (_, items, claimed, right) in zip(bins.names, zip(*bins, strict=True), strict=True):
        low, high = wilson(right, items, confidence)
        said = f"Confidence {name}: right on {right:,.0f} of {counted(round(items), 'item')}"
        point = {"x": claimed / items, "y": right / items, "items": items, "mark": marks.add(said)}
        rows.append(point | {"low": max(0, low), "high": min(1, high)})
    frame = _frame(("Confidence", "Right"), (0, 1), (0, 1), format="%")
    reach = frame.on(rows).mark_rule(color=BLUE, strokeWidth=1.5, opacity=0.7)
    layers = [
        frame.line((0, 0), (1, 1), opacity=0.6),
        frame.words(0.98, 0.04, "too sure", align="right", opacity=0.7),
        frame.words(0.02, 0.95, "too modest", align="left", opacity=0.7),
        reach.encode(y=alt.Y("low:Q"), y2=alt.Y2("high:Q")),
        frame.dots(rows, largest=260, opacity=1),
    ]
    return Chart(
        alt.LayerChart(layer=layers, width=(side := min(SIDE, width - AXIS)), height=side), marks
    )


def checking(scores: ForecastScores) -> Chart | None:
    """The accuracy of the unchecked replies over the share that people check."""
    return _checking(scores) if len(scores.curve.checked) > 1 and scores.checking else None


@in_two_widths
def _checking(width: int, scores: ForecastScores) -> Chart:
    marks, curve, chosen = Marks(), scores.curve, scores.checking
    assert chosen
    # The last few replies alone would say little, and swing widely.
    last = max(0.9, chosen.checked, curve.checked[1])
    shown = np.unique(np.searchsorted(curve.checked, np.linspace(0, last, 91), "right").clip(1) - 1)
    rest, interval = chosen.rest, chosen.rest.interval
    lowest = min(curve.accuracy[shown].min(), interval.low if interval else 1)
    floor = np.clip(np.floor(lowest * 10 - 0.2) / 10, 0, 0.9)
    frame = _frame(("Checked by people", "Accuracy of the rest"), (0, last), (floor, 1), format="%")
    points = zip(curve.checked[shown], curve.accuracy[shown], strict=True)
    layers = [frame.line(*points, color=BLUE, strokeWidth=2)]
    if interval:
        said = f"{numbers.percent(chosen.checked)} checked: {numbers.percent(rest.value)} right"
        at = frame.on(
            [
                {
                    "x": chosen.checked,
                    "y": rest.value,
                    "low": interval.low,
                    "high": interval.high,
                    "mark": marks.add(said),
                }
            ]
        )
        layers.append(
            at.mark_rule(color=ORANGE, strokeWidth=2).encode(y=alt.Y("low:Q"), y2=alt.Y2("high:Q"))
        )
        layers.append(
            at.mark_circle(color=ORANGE, size=90, opacity=1).encode(
                description=alt.Description("mark:N")
            )
        )
    return Chart(alt.LayerChart(layer=layers, width=min(WIDEST, width - AXIS), height=220), marks)
