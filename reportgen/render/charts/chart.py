"""A chart with its links, the one theme, and the way to static SVG."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Concatenate, ParamSpec

import altair as alt
from altair.utils.schemapi import debug_mode
from markupsafe import Markup, escape

from reportgen.render.charts.names import FONT_SIZE, LONGEST_NAME, NAME_FROM_KEY, text_width
from reportgen.render.drawing import svg_of
from reportgen.render.text import one_line

INK, BLACK, DARK = "currentColor", "#000000", "#22272e"
# Okabe and Ito's colours, with a blue that is light enough for a dark page.
BLUE, ORANGE, GREY = "#2f87c9", "#e08a00", "#777777"
PALETTE = [BLUE, ORANGE, "#009e73", "#cc79a7", "#c9b900", "#d55e00", "#56b4e9", "#7a5fb0"]
COLUMN, PHONE = 650, 356
"""The widths to draw for, in pixels: a page's column, and a phone's."""
_PADDING = 5
_TEXT = {
    "labelColor": INK,
    "titleColor": INK,
    "labelFontSize": FONT_SIZE,
    "titleFontSize": FONT_SIZE,
}
THEME = {
    "background": None,
    "font": "Helvetica, Arial, Liberation Sans, sans-serif",
    "view": {"stroke": None},
    "text": {"color": INK, "fontSize": FONT_SIZE},
    "axis": {
        **_TEXT,
        "domain": False,
        "ticks": False,
        "grid": False,
        "labelLimit": 0,
        "labelPadding": 6,
    },
    "legend": {**_TEXT, "orient": "bottom", "labelLimit": 0, "offset": 10},
}
_SPOKEN = re.compile(r' (?:role|aria-[a-z]+)="[^"<>]*"(?=[^<>]*>)')
"""Within a tag, Vega's own descriptions, which would read the fields' names aloud."""
Arguments = ParamSpec("Arguments")
Row = dict[str, Any]
DESCRIBED = alt.Description("mark:N")
"""The channel of a layer whose rows have a key from `Canvas.mark`."""


class Canvas:
    """The width that a chart may take, margins included, and what its marks say and lead to."""

    def __init__(self, width: int) -> None:
        self.width, self.is_phone = width - 2 * _PADDING, width <= PHONE
        self.marks: dict[str, tuple[str, str | None]] = {}

    def mark(self, description: str, address: str | None = None) -> str:
        """The key for a row's "mark"."""
        key = f"mark-{len(self.marks)}"
        self.marks[key] = one_line(description), address
        return key

    def chart(self, layers: list[alt.Chart], width: int, height: int, **options: Any) -> Chart:
        return Chart(
            alt.LayerChart(layer=layers, width=width, height=height, **options), self.marks
        )


@dataclass(frozen=True)
class Chart:
    """An Altair chart, what its marks say, and perhaps a way to lay it out for a phone."""

    altair: alt.LayerChart
    marks: dict[str, tuple[str, str | None]]
    for_phone: Callable[[], Chart | None] | None = None

    def specification(self) -> dict[str, Any]:
        """As Vega-Lite, with its rows spelt out."""
        packed = self._packed()
        rows = {name: json.loads(data) for name, data in packed["datasets"].items()}
        return {**packed, "datasets": rows}

    def _packed(self) -> dict[str, Any]:
        """Validating takes longer than drawing, and is left to the tests."""
        with debug_mode(False):
            return {**self.altair.to_dict(validate=False), "config": THEME}

    @cached_property
    def _drawn(self) -> str:
        return svg_of(json.dumps(self._packed()))

    @property
    def width(self) -> float:
        return float(re.findall(r' width="([\d.]+)"', self._drawn)[0])

    @property
    def picture(self) -> str:
        """As an SVG file, in black: outside a web page there is no current colour to take."""
        return str(self.svg(links=False)).replace(INK, BLACK)

    @property
    def on_paper(self) -> str:
        """Black on white: it can be read on a dark page, and LibreOffice muddies no colour."""
        return self.picture.replace(">", '><rect width="100%" height="100%" fill="white"/>', 1)

    def svg(self, links: bool = True) -> Markup:
        """On one line, in `currentColor` on no background, to suit light, dark and print."""

        def describe(match: re.Match[str]) -> str:
            description, address = self.marks[match[1]]
            shape, title = f"<path {match[2]}", f"<title>{escape(description)}</title>"
            if address and links:
                return f'<a href="{escape(address)}">{title}{shape}/></a>'
            return f"{shape}>{title}</path>"

        svg = re.sub(r'<path aria-label="(mark-\d+)"([^>]*?)/>', describe, self._drawn)
        return Markup(_SPOKEN.sub("", svg))

    def standalone(self) -> alt.LayerChart:
        """For a notebook, which has no page to give it colours or hover texts."""

        def settled(node: dict[str, Any]) -> dict[str, Any]:
            inked = {k: DARK for k in node if k.lower().endswith("color") and node[k] == INK}
            if isinstance(node.get("mark"), str) and node["mark"] in self.marks:
                node["mark"] = self.marks[node["mark"]][0]
            if "description" in node:
                node["tooltip"] = node["description"]
            return node | inked

        specification = json.loads(json.dumps(self.specification()), object_hook=settled)
        specification["config"]["background"] = "white"
        return alt.LayerChart.from_dict(specification)


def in_two_widths(
    draw: Callable[Concatenate[Canvas, Arguments], Chart | None],
) -> Callable[Arguments, Chart | None]:
    """For a function that lays a chart out on the canvas in its first argument.

    A drawing that is merely scaled has text that is too small on a phone or too large on a desk.
    """

    def both(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Chart | None:
        @debug_mode(False)
        def at(width: int) -> Chart | None:
            return draw(Canvas(width), *args, **kwargs)

        wide = at(COLUMN)
        return wide and replace(wide, for_phone=partial(at, PHONE))

    return both


def name_axis(names: Sequence[str], longest: int = LONGEST_NAME, **options: Any) -> alt.Axis:
    room = text_width(names, longest) + 8
    return alt.Axis(labelExpr=NAME_FROM_KEY, minExtent=room, maxExtent=room, **options)


def layer(rows: list[Row]) -> alt.Chart:
    """Encode it with channel classes: a bare string makes Altair index its whole schema."""
    # Altair would copy a list of rows at every step, which takes longer than drawing them.
    return alt.Chart({"values": json.dumps(rows), "format": {"type": "json"}})


def texts(rows: list[Row], **style: Any) -> alt.Chart:
    """A layer with the "shown" of each row."""
    return layer(rows).mark_text(**style).encode(text=alt.Text("shown:N"))
