"""A chart with its links, the one theme, and the way to static SVG."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial, wraps
from typing import Any, Concatenate, ParamSpec

import altair as alt
import vl_convert
from altair.utils.schemapi import debug_mode
from markupsafe import Markup, escape

from reportgen.render.charts.names import FONT_SIZE, LONGEST_NAME, NAME_FROM_KEY, text_width
from reportgen.render.drawing import svg_of
from reportgen.render.text import one_line

INK, BLACK = "currentColor", "#000000"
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


@dataclass
class Marks:
    """What a chart's marks say when pointed at, and where they lead."""

    described: list[tuple[str, str | None]] = field(default_factory=list)

    def add(self, description: str, address: str | None = None) -> str:
        """The key to put in a mark's `description` channel."""
        self.described.append((one_line(description), address))
        return f"mark-{len(self.described) - 1}"


@dataclass(frozen=True)
class Chart:
    """An Altair chart, what its marks say, and perhaps a way to lay it out for a phone."""

    altair: alt.LayerChart
    marks: Marks
    for_phone: Callable[[], Chart] | None = None

    def specification(self) -> dict[str, Any]:
        """As Vega-Lite, with its rows spelt out."""
        packed = self._packed()
        rows = {
            name: json.loads(data)
            for name, data in packed.get("datasets", {}).items()
            if isinstance(data, str)
        }
        return {**packed, "datasets": packed.get("datasets", {}) | rows}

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

    def png(self) -> bytes:
        # LibreOffice muddies translucent colours, so the picture gets its own paper.
        on_paper = self.picture.replace(">", '><rect width="100%" height="100%" fill="white"/>', 1)
        return vl_convert.svg_to_png(on_paper, scale=3)

    def svg(self, links: bool = True) -> Markup:
        """On one line, in `currentColor` on no background, to suit light, dark and print."""

        def describe(match: re.Match[str]) -> str:
            description, address = self.marks.described[int(match[1])]
            shape, title = f"<path {match[2]}", f"<title>{escape(description)}</title>"
            if address and links:
                return f'<a href="{escape(address)}">{title}{shape}/></a>'
            return f"{shape}>{title}</path>"

        svg = re.sub(r'<path aria-label="mark-(\d+)"([^>]*?)/>', describe, self._drawn)
        return Markup(_SPOKEN.sub("", svg))


def unvalidated(build: Callable[Arguments, Chart]) -> Callable[Arguments, Chart]:
    @wraps(build)
    def quickly(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Chart:
        with debug_mode(False):
            return build(*args, **kwargs)

    return quickly


def in_two_widths(
    build: Callable[Concatenate[int, Arguments], Chart],
) -> Callable[Arguments, Chart]:
    """For a chart that is laid out to the width in its first argument, margins included.

    A drawing that is merely scaled has text that is too small on a phone or too large on a desk.
    """
    at_width = unvalidated(build)

    def both(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Chart:
        narrow = partial(at_width, PHONE - 2 * _PADDING, *args, **kwargs)
        return replace(at_width(COLUMN - 2 * _PADDING, *args, **kwargs), for_phone=narrow)

    return both


def name_axis(names: Sequence[str], longest: int = LONGEST_NAME, **options: Any) -> alt.Axis:
    room = text_width(names, longest) + 8
    return alt.Axis(labelExpr=NAME_FROM_KEY, minExtent=room, maxExtent=room, **options)


def layer(rows: list[dict[str, Any]]) -> alt.Chart:
    """Encode it with channel classes: a bare string makes Altair index its whole schema."""
    # Altair would copy a list of rows at every step, which takes longer than drawing them.
    return alt.Chart({"values": json.dumps(rows), "format": {"type": "json"}})
