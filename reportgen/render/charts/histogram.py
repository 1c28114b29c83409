"""The draws behind an interval, with its bounds marked."""

from __future__ import annotations

from itertools import pairwise

import altair as alt
from altair.utils.schemapi import debug_mode

from reportgen.model.step import Histogram
from reportgen.render import numbers
from reportgen.render.charts.chart import BLUE, DESCRIBED, INK, PHONE, Canvas, Chart, layer, texts


@debug_mode(False)
def histogram(draws: Histogram) -> Chart:
    """Small enough for a phone, so that one drawing serves every screen."""
    canvas, edges, bars = Canvas(PHONE), draws.edges.tolist(), []
    for (start, end), count in zip(pairwise(edges), draws.counts.tolist(), strict=True):
        said = f"{numbers.decimal(start)} to {numbers.decimal(end)}: {count:,} draws"
        bars.append({"from": start, "to": end, "draws": count, "mark": canvas.mark(said)})
    scale = alt.Scale(domain=[edges[0], edges[-1]], nice=False, zero=False)
    x = alt.X("from:Q", bin="binned", title=None, scale=scale, axis=alt.Axis(tickCount=5))
    y = alt.Y("draws:Q", title=None, axis=alt.Axis(tickCount=3))
    bounds = [{"at": end, "shown": numbers.decimal(end)} for end in (draws.low, draws.high)]
    layers = [
        layer(bars).mark_bar(color=BLUE, binSpacing=1).encode(x, alt.X2("to:Q"), y, DESCRIBED),
        layer(bounds).mark_rule(color=INK, strokeDash=[3, 3]).encode(x=alt.X("at:Q")),
        texts(bounds, y=-8).encode(x=alt.X("at:Q")),
    ]
    return canvas.chart(layers, PHONE - 80, 110)
