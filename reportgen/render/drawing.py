"""From a chart's Vega-Lite to SVG. The engine takes half a second to start."""

from contextlib import AbstractContextManager
from functools import lru_cache

from reportgen.parallel import Service

_REHEARSAL = '{"mark": "text", "data": {"values": [{}]}, "encoding": {"text": {"value": "x"}}}'


@lru_cache(maxsize=512)
def _svg_of(specification: str) -> str:
    import vl_convert

    return vl_convert.vegalite_to_svg(specification)


svg_of = Service(_svg_of)


def warming_up() -> AbstractContextManager[None]:
    """Start the engine on another core, while this one reads and analyses."""
    return svg_of.running(_REHEARSAL)
