"""A chart for a notebook, which has no page to give it colours or hover texts."""

from __future__ import annotations

import json
from typing import Any

import altair as alt

from reportgen.render.charts.chart import INK, Chart

DARK = "#22272e"


def standalone(chart: Chart) -> alt.LayerChart:
    """Dark on white, with what each mark says as its tooltip."""
    said = {f"mark-{n}": description for n, (description, _) in enumerate(chart.marks.described)}

    def settled(part: dict[str, Any]) -> dict[str, Any]:
        inked = {key: DARK for key in part if key.lower().endswith("color") and part[key] == INK}
        if isinstance(part.get("mark"), str) and part["mark"] in said:
            part["mark"] = said[part["mark"]]
        if "description" in part:
            part["tooltip"] = part["description"]
        return part | inked

    specification = json.loads(json.dumps(chart.specification()), object_hook=settled)
    specification["config"]["background"] = "white"
    return alt.LayerChart.from_dict(specification)
