"""Estimates with their intervals, drawn over the bands by which they are read."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import altair as alt

from reportgen.metrics.core.families import PREVALENCE
from reportgen.model.bands import Scale
from reportgen.model.estimate import Estimate
from reportgen.render.addresses import Addresses
from reportgen.render.cells import plain, value_of
from reportgen.render.charts.chart import (
    BLUE,
    INK,
    PALETTE,
    PHONE,
    Chart,
    Marks,
    in_two_widths,
    layer,
    name_axis,
)
from reportgen.render.charts.names import NAME_FROM_KEY, keys, shown_names, text_width

_LINE_HEIGHT, _LONGEST_ABOVE = 14, 44
_PLACED: dict[str, Any] = {"x": {"expr": "datum.x"}, "y": {"expr": "datum.y"}}
"""Puts a mark at the pixel that its row gives."""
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


@in_two_widths
def _draw(
    width: int,
    points: Sequence[Point],
    at: Addresses | None,
    title: str | None,
    line: tuple[str, Any] | None,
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
            "series": series_key[member],
            "value": estimate.value,
            "low": estimate.interval.low if estimate.interval else estimate.value,
            "high": estimate.interval.high if estimate.interval else estimate.value,
            "shown": value_of(estimate),
            "mark": marks.add(
                f"{name}{', ' * bool(member)}{member}: {plain(estimate)}",
                at.working(estimate) if at else None,
            ),
        }
        for name, estimate, member in points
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
    # On a phone a long name stands above its row, which leaves the whole width to the scale.
    scale = _shared_scale([point.estimate for point in points])
    above = width <= PHONE and text_width(names) > (45 if scale else 90)
    values = text_width([row["shown"] for row in rows]) + 14
    span = width - values - (10 if above else text_width(names) + 8)
    step = 14 + 15 * len(series) + _LINE_HEIGHT * above
    top = 3 + _LINE_HEIGHT // 2 * above
    plot = top + len(names) * step + (10 if len(names) == 1 else 0)
    height = plot + (_LINE_HEIGHT if line and line[0] else 3) - top + 3
    padding = (12 + _LINE_HEIGHT * above) / step if len(series) > 1 else 0
    y = alt.Y(
        "row:N",
        title=None,
        axis=None if above else name_axis(names),
        scale=alt.Scale(
            type="band", range=[top, plot], paddingInner=padding, paddingOuter=padding / 2
        ),
        bandPosition=0.5,
    )
    base = layer(rows).encode(y=y)
    colour: dict[str, Any] = {"color": alt.ColorValue(BLUE)}
    point: dict[str, Any] = colour
    if len(series) > 1:
        legend = alt.Legend(
            title=None,
            labelExpr=NAME_FROM_KEY,
            columns=max(1, (span + values) // (text_width(series) + 26)),
        )
        base = base.encode(yOffset=alt.YOffset("series:N"))
        hue = alt.Color("series:N", scale=alt.Scale(range=PALETTE))
        shape = alt.Shape("series:N", scale=alt.Scale(range=SHAPES), legend=legend)
        colour, point = {"color": hue.legend(None)}, {"color": hue.legend(legend), "shape": shape}
    layers = [
        *_backdrop(scale, floor, ceiling, span),
        *(_line(*line, height, (line[1] - floor) * 2 > ceiling - floor) if line else ()),
        *([_names_above(names, 3, (plot - top) / len(names))] if above else ()),
        base.mark_rule(strokeWidth=2.5, strokeCap="round").encode(
            x=alt.X("low:Q"), x2=alt.X2("high:Q"), **colour
        ),
        base.mark_point(filled=True, size=80, opacity=1).encode(
            x=x, description=alt.Description("mark:N"), **point
        ),
        base.mark_text(align="right", x=span + values).encode(text=alt.Text("shown:N")),
    ]
    apart = alt.Resolve(scale=alt.ScaleResolveMap(color="independent", shape="independent"))
    return Chart(alt.LayerChart(layer=layers, width=span, height=height, resolve=apart), marks)


def _names_above(names: Sequence[str], top: int, step: float) -> alt.Chart:
    shown = shown_names(names, _LONGEST_ABOVE)
    rows = [{"name": name, "x": 4, "y": top + place * step} for place, name in enumerate(shown)]
    return (
        layer(rows)
        .mark_text(align="left", baseline="top", dy=3, **_PLACED)
        .encode(text=alt.Text("name:N"))
    )


def _extent(found: list[Estimate], also: list[float]) -> tuple[float, float]:
    intervals = [e.interval for e in found if e.interval]
    values = [
        *map(float, found),
        *also,
        *(end for i in intervals for end in (max(i.low, -1), i.high)),
    ]
    kind = found[0].kind
    # A score is read against 1. A difference, or a label's share, is read against its neighbours.
    if kind.bounds[1] == 1 and kind.written != "signed" and kind.family != PREVALENCE:
        return min(0.0, math.floor(min(values) * 10) / 10), 1.0
    reach = (max([*values, 0]) - min([*values, 0])) * 0.08 or 0.1
    return min(values) - reach if min(values) <= 0 else 0.0, max([*values, 0]) + reach


def _shared_scale(found: list[Estimate]) -> Scale | None:
    scales = {estimate.kind.scales[:1] for estimate in found}
    return next(iter(scales.pop()), None) if len(scales) == 1 else None


def _backdrop(scale: Scale | None, floor: float, ceiling: float, span: int) -> list[alt.Chart]:
    edges = scale.edges(floor) if scale else [(floor, ceiling, "")]
    bands = [
        {"from": start, "to": end, "shade": 0.035 + 0.045 * (place % 2)}
        for place, (start, end, _) in enumerate(edges)
    ]
    shading = alt.Opacity("shade:Q", scale=None)
    layers = [
        layer(bands)
        .mark_rect(color=INK)
        .encode(x=alt.X("from:Q"), x2=alt.X2("to:Q"), opacity=shading)
    ]
    if scale:
        middles = [span * ((a + z) / 2 - floor) / (ceiling - floor) for a, z, _ in edges]
        words = layer(_band_names([word for *_, word in edges], middles))
        layers.append(
            words.mark_text(baseline="bottom", opacity=0.8, **_PLACED).encode(
                text=alt.Text("word:N")
            )
        )
    return layers


def _band_names(words: Sequence[str], middles: Sequence[float]) -> list[dict[str, Any]]:
    """Each over the middle of its band, on the lowest line where it touches no other."""
    ends: list[float] = []
    placed = []
    for word, middle in zip(words, middles, strict=True):
        half = text_width([word]) / 2
        middle = max(middle, half - 10)
        level = next((n for n, end in enumerate(ends) if end + 5 <= middle - half), len(ends))
        ends[level : level + 1] = [middle + half]
        placed.append({"word": word, "x": middle, "y": -4 - _LINE_HEIGHT * level})
    return placed


def _line(name: str, value: float, height: int, on_the_left: bool) -> list[alt.Chart]:
    base = layer([{"at": value, "name": name}]).encode(x=alt.X("at:Q"))
    side: dict[str, Any] = (
        {"align": "right", "dx": -4} if on_the_left else {"align": "left", "dx": 4}
    )
    return [
        base.mark_rule(color=INK, strokeDash=[3, 3], opacity=0.7),
        base.mark_text(y=height - 1, baseline="bottom", opacity=0.8, **side).encode(
            text=alt.Text("name:N")
        ),
    ]
