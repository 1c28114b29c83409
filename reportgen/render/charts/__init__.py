"""The report's Altair charts. Importing this package imports Altair, which is slow."""

from reportgen.render.charts.chart import Chart
from reportgen.render.charts.grids import label_shares, matrix
from reportgen.render.charts.histogram import histogram
from reportgen.render.charts.intervals import Point, estimates, intervals
from reportgen.render.charts.scatter import checking, differences, reliability, scatter

__all__ = [
    "Chart",
    "Point",
    "checking",
    "differences",
    "estimates",
    "histogram",
    "intervals",
    "label_shares",
    "matrix",
    "reliability",
    "scatter",
]
