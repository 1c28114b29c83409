"""Charts of counts: the matrix of two raters' labels, and the labels' shares by rater."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np

from reportgen.analysis.core.labels import LabelShares
from reportgen.analysis.core.matrix import Matrix
from reportgen.metrics.core.tables import INVALID
from reportgen.model.scheme import Scheme
from reportgen.render import numbers
from reportgen.render.addresses import Addresses
from reportgen.render.charts.chart import (
    BLUE,
    GREY,
    ORANGE,
    PALETTE,
    PHONE,
    Chart,
    Marks,
    in_two_widths,
    layer,
    name_axis,
)
from reportgen.render.charts.names import LONGEST_NAME, NAME_FROM_KEY, keys, shown_names, text_width

DEEPEST = 0.62
"""The opacity of the fullest cell, over which text is still legible on a light or a dark page."""
_LONGEST_ON_PHONE = 14
MOST_ROWS = 25


def matrix(counts: Matrix, at: Addresses | None = None) -> Chart | None:
    """Blue where the labels are the same, orange where they differ, with totals in the margins."""
    return _matrix(counts, at) if counts.counts.any() else None


@in_two_widths
def _matrix(width: int, counts: Matrix, at: Addresses | None) -> Chart:
    marks, cells = Marks(), []
    rows, columns = (
        [counts.axis.names[p] for p in places] for places in (counts.rows, counts.columns)
    )
    titles = ["Gold" if r.role == "gold" else r.title for r in counts.raters or ()] or [
        "One coder",
        "Another coder",
    ]
    for (row, column), count in np.ndenumerate(counts.counts):
        places = int(counts.rows[row]), int(counts.columns[column])
        said = f"{titles[0]}: {rows[row]}; {titles[1]}: {columns[column]}. Count: {_count(count)}"
        cell = {"row": row, "column": column, "shown": _count(count), "faint": not count}
        cell |= {
            "depth": count / counts.counts.max(),
            "hue": _hue(*places, counts.axis.pooled),
        }
        cells.append(
            cell | {"mark": marks.add(said, at.cell(counts, *places) if at and count else None)}
        )
    totals = np.pad(counts.counts, (0, 1))
    totals[-1], totals[:, -1] = totals.sum(axis=0), np.append(totals[:-1].sum(axis=1), totals.sum())
    margins = [
        {"row": row, "column": column, "shown": _count(total), "faint": False}
        for (row, column), total in np.ndenumerate(totals)
        if row == len(rows) or column == len(columns)
    ]
    return Chart(_grid(width, cells, margins, [*rows, "Total"], [*columns, "Total"], titles), marks)


def _hue(row: int, column: int, pooled: int | None) -> str:
    """Two of the pooled labels may or may not be the same."""
    return ORANGE if row != column else GREY if row == pooled else BLUE


def _count(count: Any) -> str:
    return numbers.number(round(float(count), 1 if count < 100 else 0))


def _longest(width: int) -> int:
    return LONGEST_NAME if width > PHONE else _LONGEST_ON_PHONE


def _grid(
    width: int,
    cells: list[dict[str, Any]],
    margins: list[dict[str, Any]],
    rows: Sequence[str],
    columns: Sequence[str],
    titles: Sequence[str | None],
) -> alt.LayerChart:
    longest = _longest(width)
    row_keys, column_keys = keys(rows, longest), keys(columns, longest)
    for cell in cells + margins:
        cell |= {"row": row_keys[cell["row"]], "column": column_keys[cell["column"]]}
        cell["depth"] = 0.07 + (DEEPEST - 0.07) * cell["depth"] ** 0.7 if cell.get("depth") else 0.0
        cell["ink"] = 0.35 if cell.pop("faint") else 1
    least = max(26, text_width([cell["shown"] for cell in cells + margins]) + 8)
    room = width - text_width(rows, longest) - 8 - (22 if titles[0] else 0)
    step = max(least, room // len(columns))
    level = text_width(columns, longest) + 4 <= step
    if not level:
        # Slanted names reach beyond the last column.
        reach = max(
            0.71 * text_width([name], longest) - step * (after + 0.5)
            for after, name in enumerate(reversed(columns))
        )
        step = max(least, int(room - max(0, 1.3 * reach)) // len(columns))
    height = len(rows) * (24 if len(rows) > 8 else 34 if step < 90 else 42)
    fitting = max(_LONGEST_ON_PHONE + 4, min(height, step * len(columns)) // 8)
    side, top = shown_names([t or "" for t in titles], fitting) if titles[0] else titles
    slant: dict[str, Any] = (
        {"labelAngle": 0}
        if level
        else {
            "labelAngle": -45,
            "labelAlign": "left",
            "minExtent": round(0.71 * text_width(columns, longest)) + 10,
        }
    )
    x = alt.X(
        "column:N",
        axis=alt.Axis(orient="top", title=top, labelExpr=NAME_FROM_KEY, titlePadding=8, **slant),
    )
    y = alt.Y("row:N", axis=name_axis(rows, longest, title=side, titlePadding=8))
    shade = {"color": alt.Color("hue:N", scale=None), "opacity": alt.Opacity("depth:Q", scale=None)}
    text = {
        "x": x,
        "y": y,
        "text": alt.Text("shown:N"),
        "opacity": alt.Opacity("ink:Q", scale=None),
    }
    layers = [
        layer(cells)
        .mark_rect(cornerRadius=2)
        .encode(
            x=x.scale(paddingInner=0.05),
            y=y.scale(paddingInner=0.06),
            description=alt.Description("mark:N"),
            **shade,
        ),
        layer(cells).mark_text().encode(**text),
        layer(margins).mark_text(fontWeight="bold").encode(**text),
    ]
    return alt.LayerChart(layer=layers, width=step * len(columns), height=height)


def label_shares(shares: LabelShares, scheme: Scheme) -> Chart | None:
    """Stacked bars where a few labels share all the ratings, and otherwise a grid."""
    if not shares.counts.any():
        return None
    few = len(shares.labels) <= len(PALETTE) and scheme.level != "set"
    return _stacked(shares, scheme.ordered) if few else _share_grid(shares)


def _share_cells(shares: LabelShares, marks: Marks) -> list[dict[str, Any]]:
    cells = []
    for (rater, label), count in np.ndenumerate(shares.counts):
        share = float(count / shares.totals[rater])
        said = f"{shares.raters[rater]}, {shares.labels[label]}: {numbers.percent(share)}"
        cells.append({"rater": rater, "label": label, "share": share, "mark": marks.add(said)})
    return cells


@in_two_widths
def _share_grid(width: int, shares: LabelShares) -> Chart:
    marks = Marks()
    common = np.sort(np.argsort(-shares.counts.sum(axis=0), kind="stable")[:MOST_ROWS]).tolist()
    cells = [cell for cell in _share_cells(shares, marks) if cell["label"] in common]
    most = max(cell["share"] for cell in cells)
    for cell in cells:
        cell |= {"row": common.index(cell["label"]), "column": cell["rater"], "hue": BLUE}
        cell |= {"depth": cell["share"] / most, "faint": not cell["share"]}
        cell["shown"] = numbers.percent(cell["share"])
    rows = [shares.labels[label] for label in common]
    return Chart(_grid(width, cells, [], rows, shares.raters, (None, None)), marks)


@in_two_widths
def _stacked(width: int, shares: LabelShares, ordered: bool) -> Chart:
    marks, raters, labels = (
        Marks(),
        keys(shares.raters, _longest(width)),
        keys(shares.labels, LONGEST_NAME if width > PHONE else 26),
    )
    bar = width - text_width(shares.raters, _longest(width)) - 8
    cells, ends = (
        _share_cells(shares, marks),
        np.cumsum(shares.counts / shares.totals[:, None], axis=1),
    )
    for cell in cells:
        end, share = float(ends[cell["rater"], cell["label"]]), cell["share"]
        cell |= {"from": end - share, "to": end, "middle": end - share / 2}
        cell |= {"rater": raters[cell["rater"]], "label": labels[cell["label"]]}
        cell["shown"] = numbers.percent(share) if share * bar > 32 else ""
    base = layer(cells).encode(
        y=alt.Y("rater:N", title=None, axis=name_axis(shares.raters, _longest(width)))
    )
    columns = max(1, min(len(labels), bar // (text_width(shares.labels) + 30)))
    legend = alt.Legend(title=None, labelExpr=NAME_FROM_KEY, columns=columns, symbolOpacity=DEEPEST)
    colours = alt.Scale(domain=labels, range=_colours(shares.labels, ordered))
    layers = [
        base.mark_bar(opacity=DEEPEST).encode(
            x=alt.X("from:Q", axis=None, scale=alt.Scale(domain=[0, 1])),
            x2=alt.X2("to:Q"),
            color=alt.Color("label:N", scale=colours, legend=legend),
            description=alt.Description("mark:N"),
        ),
        base.mark_text().encode(x=alt.X("middle:Q"), text=alt.Text("shown:N")),
    ]
    return Chart(alt.LayerChart(layer=layers, width=bar, height=28 * len(raters)), marks)


def _colours(labels: Sequence[str], ordered: bool) -> list[str]:
    """Ordered labels run from blue to orange."""
    ramp = ["#1458a8", BLUE, "#6bbbe3", "#8fc9b4", "#d9c36a", "#e8a33a", "#d9701a", "#b03a0c"]
    valid = len(labels) - (labels[-1] == INVALID)
    spread = [ramp[round(place)] for place in np.linspace(0, len(ramp) - 1, valid)]
    return (spread if ordered else PALETTE[:valid]) + [GREY] * (len(labels) - valid)
