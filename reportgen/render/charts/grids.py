"""Charts of counts: the matrix of two raters' labels, and the labels' shares by rater."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np

from reportgen.analysis.core.matrix import Matrix
from reportgen.analysis.sections.data import LabelShares
from reportgen.metrics.core.tables import INVALID
from reportgen.model.scheme import Scheme
from reportgen.render import numbers
from reportgen.render.addresses import Addresses
from reportgen.render.charts.chart import (
    BLUE,
    DESCRIBED,
    GREY,
    ORANGE,
    PALETTE,
    Canvas,
    Chart,
    Row,
    in_two_widths,
    layer,
    name_axis,
    texts,
)
from reportgen.render.charts.names import LONGEST_NAME, NAME_FROM_KEY, keys, shown_names, text_width

DEEPEST = 0.62
"""The opacity of the fullest cell, over which text is still legible on a light or a dark page."""
_LONGEST_ON_PHONE = 14
MOST_ROWS = 25


@in_two_widths
def matrix(canvas: Canvas, counts: Matrix, at: Addresses | None = None) -> Chart | None:
    """Blue where the labels are the same, orange where they differ, with totals in the margins."""
    if not counts.counts.any():
        return None
    rows, columns = ([counts.axis.names[p] for p in side] for side in (counts.rows, counts.columns))
    named = ["Gold" if r.role == "gold" else r.title for r in counts.raters or ()]
    titles, cells, margins = named or ["One coder", "Another coder"], [], []
    summed = np.vstack([counts.counts, counts.counts.sum(axis=0)])
    for (row, column), count in np.ndenumerate(np.column_stack([summed, summed.sum(axis=1)])):
        shown = numbers.number(round(float(count), 1 if count < 100 else 0))
        cell: Row = {"row": row, "column": column, "shown": shown}
        if row == len(rows) or column == len(columns):
            margins.append(cell | {"ink": 1})
            continue
        places = int(counts.rows[row]), int(counts.columns[column])
        said = f"{titles[0]}: {rows[row]}; {titles[1]}: {columns[column]}. Count: {shown}"
        cell["mark"] = canvas.mark(said, at.cell(counts, *places) if at and count else None)
        cells.append(cell | _shade(count / counts.counts.max(), _hue(*places, counts.axis.pooled)))
    return _grid(canvas, cells, margins, [*rows, "Total"], [*columns, "Total"], titles)


def _hue(row: int, column: int, pooled: int | None) -> str:
    """Two of the pooled labels may or may not be the same."""
    return ORANGE if row != column else GREY if row == pooled else BLUE


def _shade(fullness: float, hue: str) -> Row:
    """A cell's colour, and the opacities of that and of its text."""
    depth = 0.07 + (DEEPEST - 0.07) * fullness**0.7 if fullness else 0.0
    return {"hue": hue, "depth": depth, "ink": 1 if fullness else 0.35}


def _grid(
    canvas: Canvas,
    cells: list[Row],
    margins: list[Row],
    rows: Sequence[str],
    columns: Sequence[str],
    titles: Sequence[str] = (),
) -> Chart:
    longest = _LONGEST_ON_PHONE if canvas.is_phone else LONGEST_NAME
    row_keys, column_keys = keys(rows, longest), keys(columns, longest)
    for cell in cells + margins:
        cell |= {"row": row_keys[cell["row"]], "column": column_keys[cell["column"]]}
    least = max(26, text_width([cell["shown"] for cell in cells + margins]) + 8)
    room = canvas.width - text_width(rows, longest) - 8 - (22 if titles else 0)
    step = max(least, room // len(columns))
    slant: dict[str, Any] = {"labelAngle": 0}
    if (widest := text_width(columns, longest)) + 4 > step:
        slant = {"labelAngle": -45, "labelAlign": "left", "minExtent": round(0.71 * widest) + 10}
        # Slanted names reach beyond the last column.
        reach = max(
            0.71 * text_width([name], longest) - step * (after + 0.5)
            for after, name in enumerate(reversed(columns))
        )
        step = max(least, int(room - max(0, 1.3 * reach)) // len(columns))
    height = len(rows) * (24 if len(rows) > 8 else 34 if step < 90 else 42)
    fitting = max(_LONGEST_ON_PHONE + 4, min(height, step * len(columns)) // 8)
    side, top = shown_names(titles, fitting) or (None, None)
    across = alt.Axis(orient="top", title=top, labelExpr=NAME_FROM_KEY, titlePadding=8, **slant)
    x = alt.X("column:N", axis=across)
    y = alt.Y("row:N", axis=name_axis(rows, longest, title=side, titlePadding=8))
    shade = alt.Color("hue:N", scale=None), alt.Opacity("depth:Q", scale=None)
    spaced = x.scale(paddingInner=0.05), y.scale(paddingInner=0.06)
    ink = alt.Opacity("ink:Q", scale=None)
    layers = [
        layer(cells).mark_rect(cornerRadius=2).encode(*spaced, *shade, DESCRIBED),
        texts(cells).encode(x, y, ink),
        texts(margins, fontWeight="bold").encode(x, y, ink),
    ]
    return canvas.chart(layers, step * len(columns), height)


@in_two_widths
def label_shares(canvas: Canvas, given: LabelShares, scheme: Scheme) -> Chart | None:
    """Stacked bars where a few labels share all the ratings, and otherwise a grid."""
    if not given.counts.any():
        return None
    cells: list[Row] = []
    for (rater, label), share in np.ndenumerate(given.counts / given.totals[:, None]):
        shown = numbers.percent(share)
        mark = canvas.mark(f"{given.raters[rater]}, {given.labels[label]}: {shown}")
        cells.append({"rater": rater, "label": label, "share": share, "shown": shown, "mark": mark})
    if len(given.labels) <= len(PALETTE) and scheme.level != "set":
        return _stacked(canvas, cells, given, scheme.ordered)
    common = np.sort(np.argsort(-given.counts.sum(axis=0), kind="stable")[:MOST_ROWS]).tolist()
    cells = [cell for cell in cells if cell["label"] in common]
    most = max(cell["share"] for cell in cells)
    for cell in cells:
        cell |= {"row": common.index(cell["label"]), "column": cell["rater"]}
        cell |= _shade(cell["share"] / most, BLUE)
    return _grid(canvas, cells, [], [given.labels[label] for label in common], given.raters)


def _stacked(canvas: Canvas, cells: list[Row], given: LabelShares, ordered: bool) -> Chart:
    longest = _LONGEST_ON_PHONE if canvas.is_phone else LONGEST_NAME
    raters = keys(given.raters, longest)
    labels = keys(given.labels, 26 if canvas.is_phone else LONGEST_NAME)
    bar = canvas.width - text_width(given.raters, longest) - 8
    ends = np.cumsum(given.counts / given.totals[:, None], axis=1)
    for cell in cells:
        end, share = float(ends[cell["rater"], cell["label"]]), cell["share"]
        cell |= {"from": end - share, "to": end, "middle": end - share / 2}
        cell |= {"rater": raters[cell["rater"]], "label": labels[cell["label"]]}
        cell["shown"] = cell["shown"] if share * bar > 32 else ""
    x = alt.X("from:Q", axis=None, scale=alt.Scale(domain=[0, 1]))
    y = alt.Y("rater:N", title=None, axis=name_axis(given.raters, longest))
    widest = text_width(given.labels)
    columns = max(1, min(len(labels), bar // (widest + 30)))
    # The reader's font may be wider than the one by which the legend is laid out.
    legend = alt.Legend(
        title=None,
        labelExpr=NAME_FROM_KEY,
        columns=columns,
        columnPadding=10 + widest // 8,
        symbolOpacity=DEEPEST,
    )
    colours = alt.Scale(domain=labels, range=_colours(given.labels, ordered))
    hue = alt.Color("label:N", scale=colours, legend=legend)
    layers = [
        layer(cells).mark_bar(opacity=DEEPEST).encode(x, alt.X2("to:Q"), y, hue, DESCRIBED),
        texts(cells).encode(alt.X("middle:Q"), y),
    ]
    return canvas.chart(layers, bar, 28 * len(raters))


def _colours(labels: Sequence[str], ordered: bool) -> list[str]:
    """Ordered labels run from blue to orange."""
    ramp = ["#1458a8", BLUE, "#6bbbe3", "#8fc9b4", "#d9c36a", "#e8a33a", "#d9701a", "#b03a0c"]
    valid = len(labels) - (labels[-1] == INVALID)
    spread = [ramp[round(place)] for place in np.linspace(0, len(ramp) - 1, valid)]
    return (spread if ordered else PALETTE[:valid]) + [GREY] * (len(labels) - valid)
