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
    DESCRIBED,
    INK,
    PALETTE,
    Canvas,
    Chart,
    Row,
    in_two_widths,
    layer,
    name_axis,
    texts,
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


@in_two_widths
def intervals(
    canvas: Canvas,
    points: Sequence[Point],
    at: Addresses | None = None,
    *,
    line: tuple[str, float | None] = ("", None),
) -> Chart | None:
    """`line` names a value, such as a target, and marks it. None if no point has a value."""
    if not (points := [point for point in points if point.estimate.value is not None]):
        return None
    line_name, marked = line
    names = list(dict.fromkeys(point.name for point in points))
    series = list(dict.fromkeys(point.series for point in points))
    row_key, series_key = (dict(zip(each, keys(each), strict=True)) for each in (names, series))
    floor, ceiling = _extent([point.estimate for point in points], marked)
    rows: list[Row] = []
    for name, estimate, member in points:
        low, high = estimate.interval or [float(estimate)] * 2
        said = f"{name}{', ' * bool(member)}{member}: {plain(estimate)}"
        row: Row = {"row": row_key[name], "series": series_key[member], "value": estimate.value}
        row |= {"low": max(low, floor), "high": high, "shown": value_of(estimate)}
        rows.append(row | {"mark": canvas.mark(said, at.working(estimate) if at else None)})
    extent = alt.Scale(domain=[floor, ceiling], nice=False)
    x = alt.X("value:Q", title=None, scale=extent, axis=alt.Axis(tickCount=5))
    # On a phone a long name stands above its row, which leaves the whole width to the scale.
    scale = _shared_scale([point.estimate for point in points])
    above = canvas.is_phone and text_width(names) > (45 if scale else 90)
    values = text_width([row["shown"] for row in rows]) + 14
    span = canvas.width - values - (10 if above else text_width(names) + 8)
    step = 14 + 15 * len(series) + _LINE_HEIGHT * above
    top = 3 + _LINE_HEIGHT // 2 * above
    plot = top + len(names) * step + (10 if len(names) == 1 else 0)
    height = plot + (_LINE_HEIGHT if line_name and marked is not None else 3) - top + 3
    padding = (12 + _LINE_HEIGHT * above) / step if len(series) > 1 else 0
    band = alt.Scale(type="band", range=[top, plot], paddingInner=padding, paddingOuter=padding / 2)
    axis = None if above else name_axis(names)
    place: list[Any] = [alt.Y("row:N", title=None, axis=axis, scale=band, bandPosition=0.5)]
    colour: Any = alt.ColorValue(BLUE)
    symbol = [colour]
    if len(series) > 1:
        columns = max(1, (span + values) // (text_width(series) + 26))
        legend = alt.Legend(title=None, labelExpr=NAME_FROM_KEY, columns=columns)
        place.append(alt.YOffset("series:N"))
        hue = alt.Color("series:N", scale=alt.Scale(range=PALETTE))
        shape = alt.Shape("series:N", scale=alt.Scale(range=SHAPES), legend=legend)
        colour, symbol = hue.legend(None), [hue.legend(legend), shape]
    base, layers = layer(rows).encode(*place), _backdrop(scale, floor, ceiling, span)
    if marked is not None:
        layers += _line(line_name, marked, height, (marked - floor) * 2 > ceiling - floor)
    if above:
        layers.append(_names_above(names, 3, (plot - top) / len(names)))
    reach = alt.X("low:Q"), alt.X2("high:Q")
    layers += [
        base.mark_rule(strokeWidth=2.5, strokeCap="round").encode(*reach, colour),
        base.mark_point(filled=True, size=80, opacity=1).encode(x, DESCRIBED, *symbol),
        texts(rows, align="right", x=span + values).encode(*place),
    ]
    apart = alt.Resolve(scale=alt.ScaleResolveMap(color="independent", shape="independent"))
    return canvas.chart(layers, span, height, resolve=apart)


def _names_above(names: Sequence[str], top: int, step: float) -> alt.Chart:
    shown = shown_names(names, _LONGEST_ABOVE)
    rows = [{"shown": name, "x": 4, "y": top + place * step} for place, name in enumerate(shown)]
    return texts(rows, align="left", baseline="top", dy=3, **_PLACED)


def _extent(found: list[Estimate], marked: float | None) -> tuple[float, float]:
    ends = (end for e in found if (i := e.interval) for end in (max(i.low, -1), i.high))
    values = [*map(float, found), *ends, *([] if marked is None else [marked])]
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
    shading = alt.X("from:Q"), alt.X2("to:Q"), alt.Opacity("shade:Q", scale=None)
    layers = [layer(bands).mark_rect(color=INK).encode(*shading)]
    if scale:
        middles = [span * ((a + z) / 2 - floor) / (ceiling - floor) for a, z, _ in edges]
        words = _band_names([word for *_, word in edges], middles)
        layers.append(texts(words, baseline="bottom", opacity=0.8, **_PLACED))
    return layers


def _band_names(words: Sequence[str], middles: Sequence[float]) -> list[Row]:
    """Each over the middle of its band, on the lowest line where it touches no other."""
    ends: list[float] = []
    placed = []
    for word, middle in zip(words, middles, strict=True):
        half = text_width([word]) / 2
        middle = max(middle, half - 10)
        level = next((n for n, end in enumerate(ends) if end + 5 <= middle - half), len(ends))
        ends[level : level + 1] = [middle + half]
        placed.append({"shown": word, "x": middle, "y": -4 - _LINE_HEIGHT * level})
    return placed


def _line(name: str, value: float, height: int, on_the_left: bool) -> list[alt.Chart]:
    rows, x = [{"at": value, "shown": name}], alt.X("at:Q")
    align, dx = ("right", -4) if on_the_left else ("left", 4)
    return [
        layer(rows).mark_rule(color=INK, strokeDash=[3, 3], opacity=0.7).encode(x),
        texts(rows, y=height - 1, baseline="bottom", opacity=0.8, align=align, dx=dx).encode(x),
    ]
