"""The tables and figures of a report, by the names that authors and Python ask for."""

from __future__ import annotations

from difflib import get_close_matches
from typing import Literal

from reportgen.model.errors import InputError
from reportgen.model.table import name_slug
from reportgen.render.document import blocks as b

MOST_CHOICES = 60


class NoSuchExhibit(InputError, LookupError):
    """No table, or no figure, has the name asked for."""


class Exhibits:
    """Gathers the tables and figures of pages. A table and a figure may share a name."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str], b.Figure] = {}
        self.on_page: dict[str, list[b.Figure]] = {}
        """By a page's stem, those that it is the first to show."""

    def add(self, page: str, blocks: b.Nodes) -> None:
        for node in b.walk(blocks, skipping=(b.Steps, b.Paragraph)):
            if isinstance(node, b.Figure) and (node.kind, node.name) not in self._found:
                self._found[node.kind, node.name] = node
                self.on_page.setdefault(page, []).append(node)

    def names(self, kind: Literal["table", "figure"]) -> list[str]:
        return [name for its_kind, name in self._found if its_kind == kind]

    def get(self, kind: Literal["table", "figure"], name: str) -> b.Figure:
        """Letter case and punctuation are passed over, so a model's name can be put in as it is."""
        wanted = name if (kind, name) in self._found else name_slug(str(name), whole=True)
        if found := self._found.get((kind, wanted)):
            return found
        names, other = self.names(kind), "figure" if kind == "table" else "table"
        near = get_close_matches(wanted, names, 1)
        hint = f'Did you mean "{near[0]}"? ' if near else ""
        hint = f"It has a {other} of that name. " if (other, wanted) in self._found else hint
        choices = f"There are: {', '.join(names[:MOST_CHOICES])}" if names else "It has none"
        more = f" and {len(names) - MOST_CHOICES:,} more" * (len(names) > MOST_CHOICES)
        raise NoSuchExhibit(f'This report has no {kind} "{name}". {hint}{choices}{more}.')
