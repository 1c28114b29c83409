"""A page, and a report as a folder of pages."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from reportgen.render.text import literal

Files = dict[str, str | bytes]
Navigation = list[dict[str, Any]]


@dataclass(frozen=True)
class Report:
    """The content of MkDocs' source folder by path, and its `nav`. Titles are safe as HTML."""

    title: str
    files: Files
    navigation: Navigation


@dataclass(frozen=True)
class Page:
    """`trail` is the page's place in the navigation: its sections, then its own title.

    A page that has `gathered` others shows each of them in turn, in place of a template.
    """

    trail: tuple[str, ...]
    stem: str
    template: str
    context: dict[str, Any] = field(default_factory=dict)
    variable: str | None = None
    gathered: tuple[Page, ...] = ()


class BrowserData(NamedTuple):
    """The script that holds what a browser filters, and how many of all it has room for."""

    script: str
    shown: int
    total: int


def in_folder(folder: str, navigation: Navigation) -> Navigation:
    return [
        {title: in_folder(folder, to) if isinstance(to, list) else f"{folder}/{to}"}
        for entry in navigation
        for title, to in entry.items()
    ]


def navigation(pages: list[Page]) -> Navigation:
    root: Navigation = []
    for page in pages:
        *sections, title = (str(literal(name)) for name in page.trail)
        level = root
        for section in sections:
            if not any(isinstance(entry.get(section), list) for entry in level):
                level.append({section: []})
            level = next(entry[section] for entry in level if isinstance(entry.get(section), list))
        level.append({title: f"{page.stem}.md"})
    return root
