"""The reliability appendix as one document, which each format then sets in its own way."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

from reportgen.analysis.core.results import StudyResults
from reportgen.render.document import blocks as b
from reportgen.render.outline import Outline, title_of
from reportgen.render.text import one_line


@dataclass(frozen=True)
class Appendix:
    """The appendix's blocks, in which sections and captions are numbered, and each figure's
    name begins with its number, as "table-1-labels"."""

    title: str
    authors: str | None
    blocks: b.Nodes

    @property
    def figures(self) -> list[b.Figure]:
        return [node for node in b.walk(self.blocks) if isinstance(node, b.Figure)]

    @property
    def methods(self) -> str:
        """The methods paragraph as plain text."""
        boxes = (n for n in b.walk(self.blocks) if isinstance(n, b.Box) and n.style == "methods")
        return "\n\n".join(b.text_of([one]) for box in boxes for one in box.children) + "\n"


def render_appendix(results: StudyResults) -> Appendix:
    blocks = Outline(results).composer.page("appendix/appendix.md.j2")
    title, authors = title_of(results.study), results.study.about.get("authors")
    return Appendix(one_line(title), authors and one_line(authors), _numbered(blocks))


def _numbered(blocks: b.Nodes) -> b.Nodes:
    counts: Counter[str] = Counter()

    def number(node: b.Node) -> b.Nodes | None:
        if isinstance(node, b.Box) and node.style == "references":
            return node.children
        if isinstance(node, b.Heading) and node.level == 2:
            counts["Section"] += 1
            number = b.Phrase((str(counts["Section"]),), "number")
            return (replace(node, children=(number, " ", *node.children)),)
        if not isinstance(node, b.Figure):
            return None
        kind = node.kind.capitalize()
        counts[kind] += 1
        label = b.Phrase((f"{kind} {counts[kind]}.",), "strong")
        name = f"{node.kind}-{counts[kind]}-{node.name}"
        return (replace(node, children=(label, " ", *node.children), name=name),)

    return b.rewritten(blocks, number)
