"""The draws behind an interval, with its bounds marked."""

from __future__ import annotations

from itertools import pairwise

import altair as alt

from reportgen.model.step import Histogram
from reportgen.render import numbers
from reportgen.render.charts.chart import BLUE, INK, PHONE, Chart, Marks, layer, unvalidated


@unvalidated
def histogram(draws: Histogram) -> Chart:
    """Small enough for a phone, so that one drawing serves every screen."""
    marks = Marks()
    bars = [
        {
            "from": start,
            "to": end,
            "draws": count,
            "mark": marks.add(
                f"{numbers.decimal(start)} to {numbers.decimal(end)}: {count:,} draws"
            ),
        }
        for (start, end), count in zip(
            pairwise(draws.edges.tolist()), draws.counts.tolist(), strict=True
        )
    ]
    scale = alt.Scale(domain=[bars[0]["from"], bars[-1]["to"]], nice=False, zero=False)
    bounds = layer([{"at": end, "said": numbers.decimal(end)} for end in (draws.low, draws.high)])
    layers = [
        layer(bars)
        .mark_bar(color=BLUE, binSpacing=1)
        .encode(
            x=alt.X("from:Q", bin="binned", title=None, scale=scale, axis=alt.Axis(tickCount=5)),
            x2=alt.X2("to:Q"),
            y=alt.Y("draws:Q", title=None, axis=alt.Axis(tickCount=3)),
            description=alt.Description("mark:N"),
        ),
        bounds.mark_rule(color=INK, strokeDash=[3, 3]).encode(x=alt.X("at:Q")),
        bounds.mark_text(y=-8).encode(x=alt.X("at:Q"), text=alt.Text("said:N")),
    ]
    return Chart(alt.LayerChart(layer=layers, width=PHONE - 80, height=110), marks)
