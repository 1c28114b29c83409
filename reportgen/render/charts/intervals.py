"""Estimates with their intervals, drawn over the bands by which they are read."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import altair as alt

from reportgen.model.bands import Scale
from reportgen.model.estimate import Estimate
from reportgen.render.addresses import Addresses
from reportgen.render.cells import plain, value_of
from reportgen.render.charts.chart import (
    BLUE,
    INK,
    NAME_FROM_KEY,
    PALETTE,
    Chart,
    Marks,
    keys,
    layer,
    name_axis,
    text_width,
    unvalidated,
)

WIDTH = 290
# A band's name of two words takes two lines, and must begin a line higher.
_ABOVE = "indexof(datum.word, ' ') < 0 ? -5 : -17"
SHAPES = ["circle", "square", "diamond", "triangle-up", "cross", "triangle-down"]


class Point(NamedTuple):
    """Points with one `name` share a row, and are told apart by their `series`."""

    name: str
    estimate: Estimate
    series: str = ""


def estimates(
    found: Iterable[Estimate], by: str, at: Addresses | None = None, **options: Any
) -> Chart | None:
    """A row for each estimate, named by `title` or by a key of its scope."""
    points = [Point(e.kind.title if by == "title" else getattr(e.scope, by), e) for e in found]
    return intervals(points, at, **options)


def intervals(
    points: Sequence[Point],
    at: Addresses | None = None,
    *,
    title: str | None = None,
    line: tuple[str, float | None] | None = None,
) -> Chart | None:
    """`line` marks a value, such as a target, and names it. None if no point has a value."""
    known = [point for point in points if point.estimate.value is not None]
    return (
        _draw(known, at, title, line if line and line[1] is not None else None) if known else None
    )


@unvalidated
def _draw(
    points: Sequence[Point], at: Addresses | None, title: str | None, line: tuple[str, Any] | None
) -> Chart:
    marks = Marks()
    names, series = (
        list(dict.fromkeys(part))
        for part in zip(*((p.name, p.series) for p in points), strict=True)
    )
    row_key, series_key = (dict(zip(part, keys(part), strict=True)) for part in (names, series))
    rows: list[dict[str, Any]] = [
        {
            "row": row_key[name],
            "series": series_key[own],
            "value": estimate.value,
            "low": estimate.interval.low if estimate.interval else estimate.value,
            "high": estimate.interval.high if estimate.interval else estimate.value,
            "shown": value_of(estimate),
            "mark": marks.add(
                f"{name}{', ' * bool(own)}{own}: {plain(estimate)}",
                at.working(estimate) if at else None,
            ),
        }
        for name, estimate, own in points
    ]
    floor, ceiling = _extent([p.estimate for p in points], [line[1]] if line else [])
    for row in rows:
        row["low"] = max(row["low"], floor)
    x = alt.X(
        "value:Q",
        title=title,
        scale=alt.Scale(domain=[floor, ceiling], nice=False),
        axis=alt.Axis(tickCount=5, titleFontWeight="normal"),
    )
    plot = len(names) * (12 + 15 * len(series)) + (12 if len(names) == 1 else 0)
    height = plot + (12 if line and line[0] else 3)
    base = layer(rows).encode(
        y=alt.Y("row:N", title=None, axis=name_axis(names), scale=alt.Scale(range=[3, plot]))
    )
    colour: dict[str, Any] = {"color": alt.ColorValue(BLUE)}
    point: dict[str, Any] = colour
    if len(series) > 1:
        legend = alt.Legend(title=None, labelExpr=NAME_FROM_KEY, columns=3)
        base = base.encode(yOffset=alt.YOffset("series:N"))
        hue = alt.Color("series:N", scale=alt.Scale(range=PALETTE))
        shape = alt.Shape("series:N", scale=alt.Scale(range=SHAPES), legend=legend)
        colour, point = {"color": hue.legend(None)}, {"color": hue.legend(legend), "shape": shape}
    layers = [
        *_backdrop(_shared_scale([p.estimate for p in points]), floor, ceiling),
        *(_line(*line, height=height) if line else ()),
        base.mark_rule(strokeWidth=2.5, strokeCap="round").encode(
            x=alt.X("low:Q"), x2=alt.X2("high:Q"), **colour
        ),
        base.mark_point(filled=True, size=80, opacity=1).encode(
            x=x, description=alt.Description("mark:N"), **point
        ),
        base.mark_text(align="right", x=WIDTH + 46).encode(text=alt.Text("shown:N")),
    ]
    apart = alt.Resolve(scale=alt.ScaleResolveMap(color="independent", shape="independent"))
    return Chart(alt.LayerChart(layer=layers, width=WIDTH, height=height, resolve=apart), marks)


def _extent(found: list[Estimate], also: list[float]) -> tuple[float, float]:
    intervals = [e.interval for e in found if e.interval]
    values = [
        *map(float, found),
        *also,
        *(end for i in intervals for end in (max(i.low, -1), i.high)),
    ]
    if found[0].kind.bounds[1] == 1 and not found[0].kind.difference_of:
        return min(0.0, math.floor(min(values) * 10) / 10), 1.0
    reach = (max([*values, 0]) - min([*values, 0])) * 0.08 or 0.1
    return min(values) - reach if min(values) <= 0 else 0.0, max([*values, 0]) + reach


def _shared_scale(found: list[Estimate]) -> Scale | None:
    scales = {estimate.kind.scales[:1] for estimate in found}
    return next(iter(scales.pop()), None) if len(scales) == 1 else None


def _backdrop(scale: Scale | None, floor: float, ceiling: float) -> list[alt.Chart]:
    edges = scale.edges(floor) if scale else [(floor, ceiling, "")]
    bands = [
        {
            "from": start,
            "to": end,
            "middle": (start + end) / 2,
            "shade": 0.035 + 0.045 * (place % 2),
            "word": _fitted(word, WIDTH * (end - start) / (ceiling - floor)),
        }
        for place, (start, end, word) in enumerate(edges)
    ]
    above = alt.YValue(alt.ExprRef(_ABOVE))  # type: ignore[no-untyped-call]
    shading = alt.Opacity("shade:Q", scale=None)
    words = layer(bands).mark_text(fontSize=10.5, baseline="bottom", lineBreak=" ", opacity=0.8)
    return [
        layer(bands)
        .mark_rect(color=INK)
        .encode(x=alt.X("from:Q"), x2=alt.X2("to:Q"), opacity=shading),
        words.encode(x=alt.X("middle:Q"), y=above, text=alt.Text("word:N")),
    ]


def _fitted(word: str, room: float) -> str:
    """The word, cut short if its band is too narrow for it."""
    for length in range(len(word), 2, -1):
        if 0.75 * text_width(word[:length].split()) <= room + 10:
            return word if length == len(word) else word[: length - 1].rstrip() + "."
    return ""


def _line(name: str, value: float, height: int) -> list[alt.Chart]:
    base = layer([{"at": value, "name": name}]).encode(x=alt.X("at:Q"))
    return [
        base.mark_rule(color=INK, strokeDash=[3, 3], opacity=0.7),
        base.mark_text(
            fontSize=10, align="left", dx=3, y=height - 1, baseline="bottom", opacity=0.8
        ).encode(text=alt.Text("name:N")),
    ]
