"""Two annotations of a sentence as arcs above and below its words, in SVG."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

from markupsafe import Markup

from reportgen.analysis.tasks.matching import Pair
from reportgen.analysis.tasks.trees import TreeLayer
from reportgen.model.trees import ROOT
from reportgen.render.tasks.sentences import Reading, fault, readings, words_of
from reportgen.render.text import literal, shortened

LEVEL = 19
CLEARANCE = 13
"""From the middle of the words to the foot of an arc."""
LONGEST_WORD = 30
MOST_WORDS = 250
_literal = lru_cache(4096)(literal)
_STYLE = (
    "path{fill:none;stroke:#555}path.head,path.words{stroke:#96500a;stroke-width:2.2}"
    "text{font-family:Helvetica,Arial,Liberation Sans,sans-serif;font-size:11px;text-anchor:middle}"
    ".forms text{font-size:14px}text.head,text.relation,text.words{fill:#96500a;font-weight:bold}"
    "text.rater{font-weight:bold;text-anchor:start}"
)
"""For a file, which has no page to take its looks from."""


class ArcPicture(NamedTuple):
    """Shapes in SVG, with the words on the line y = 0, and the two raters' names, escaped."""

    shapes: str
    description: str
    raters: tuple[str, str]
    width: int
    top: int
    bottom: int


def drawing(layer: TreeLayer, pair: Pair, sentence: int) -> Markup:
    shapes, said, (first, second), width, top, bottom = _picture(layer, pair, sentence)
    return Markup(
        f'<div class="arcs" data-search-exclude=""><p>{first}</p><div class="scroll" tabindex="0">'
        f'<svg role="img" aria-label="{said}" width="{width}" height="{top + bottom}" '
        f'viewBox="0 {-top} {width} {top + bottom}" style="--width:{width}px">'
        f"{shapes}</svg></div><p>{second}</p></div>"
    )


def files(layer: TreeLayer, pair: Pair, sentence: int) -> dict[str, str | bytes]:
    """The drawing in black on white, by the name of each format."""
    from vl_convert import svg_to_png

    shapes, said, (first, second), width, top, bottom = _picture(layer, pair, sentence)
    top, height = top + LEVEL, top + bottom + 2 * LEVEL
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 {-top} {width} {height}"><title>{said}</title><style>{_STYLE}</style>'
        f'<rect y="{-top}" width="{width}" height="{height}" fill="white"/>{shapes}'
        f'<text class="rater" x="4" y="{14 - top}">{first}</text>'
        f'<text class="rater" x="4" y="{height - top - 6}">{second}</text></svg>'
    )
    return {"SVG": svg, "PNG": svg_to_png(svg, scale=2)}


def _picture(layer: TreeLayer, pair: Pair, sentence: int) -> ArcPicture:
    above, below = readings(layer, pair, sentence)
    words = {
        item: shortened(word, LONGEST_WORD)
        for item, word in list(words_of(layer, sentence).items())[:MOST_WORDS]
        if item in above or item in below
    }
    faults = {item: fault(above.get(item), below.get(item)) for item in words}
    x, width = {}, 0
    for item, word in words.items():
        relations = (_width(tree[item].relation, 6) for tree in (above, below) if item in tree)
        room = max(_width(word, 9) + 12, max(relations) + 16)
        width += room
        x[item] = width - room // 2
    (upper, top), (lower, bottom) = _arcs(above, x, faults, -1), _arcs(below, x, faults, 1)
    text = "".join(
        f'<text x="{x[item]}" y="5" data-mark="{item}"{_marked(faults[item])}>'
        f"{_literal(word)}</text>"
        for item, word in words.items()
    )
    first, second = (literal(layer.title(rater)) for rater in pair)
    differing = ", ".join(word for item, word in words.items() if faults[item])
    said = literal(" ".join(words.values()) + f" (differences at: {differing})" * bool(differing))
    shapes = f'<g class="forms">{text}</g>{upper}{lower}'
    return ArcPicture(shapes, said, (first, second), width, top, bottom)


@lru_cache(4096)
def _width(text: str, each: int) -> int:
    return each * sum(1 + (east_asian_width(character) in "WF") for character in text)


def _marked(kind: str | None) -> str:
    return f' class="{kind}"' if kind else ""


def _arcs(
    tree: Mapping[int, Reading], x: Mapping[int, int], faults: Mapping[int, str | None], sign: int
) -> tuple[str, int]:
    """One tree on one side of the words, and the room that it takes."""
    place, attached = {item: n for n, item in enumerate(x)}, [item for item in x if item in tree]
    inner = sorted((i for i in attached if tree[i].head in x), key=lambda i: abs(i - tree[i].head))
    levels, taken = {}, [0] * len(x)
    for item in inner:
        low, high = sorted((place[item], place[tree[item].head]))
        levels[item] = max(taken[low:high]) + 1
        taken[low:high] = [levels[item]] * (high - low)
    paths, labels, foot = [], [], sign * CLEARANCE
    for item in attached:
        head, relation = tree[item]
        y = foot + sign * LEVEL * levels.get(item, max(taken) + 1)
        if item in levels:
            turn = 6 if x[item] > x[head] else -6
            start, bend = x[head] + turn, sign * 6
            route = (
                f"M{start} {foot}V{y - bend}q0 {bend} {turn} {bend}"
                f"H{x[item] - turn}q{turn} 0 {turn} {-bend}"
            )
            middle = (start + x[item]) // 2
        else:
            # The root, or a word whose head this rater put beyond the sentence's break.
            route, middle = f"M{x[item]} {y}", x[item]
            relation += " …" * (head != ROOT)
        arrow, mark = f"V{foot}m-3 {sign * 5}l3 {-sign * 5} 3 {sign * 5}", _marked(faults[item])
        paths.append(f'<path d="{route}{arrow}"{mark}/>')
        baseline = y + (-4 if sign < 0 else 11)
        labels.append(f'<text x="{middle}" y="{baseline}"{mark}>{_literal(relation)}</text>')
    return "".join(paths + labels), CLEARANCE + LEVEL * (max(taken, default=0) + 2)
