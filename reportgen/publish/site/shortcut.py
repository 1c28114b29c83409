"""Speeds MkDocs up: keeps the theme compiled, and includes files only once a page is finished.

Markdown, the link check and the search would each parse every tag of their formulas and drawings.
A stock `mkdocs build` gives the same pages without this, only more slowly.
"""

from __future__ import annotations

import posixpath
import re
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config.base import LegacyConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from reportgen.render.writers.site import INCLUDE

_COMMENT = "<!-- included by reportgen -->"


class Shortcut(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """Leaves a comment where a page includes a file that the search passes over anyway."""

    def __init__(self) -> None:
        self._waiting: dict[str, list[str]] = {}

    def on_env(self, env: Environment, /, **_: Any) -> Environment:
        env.bytecode_cache = FileSystemBytecodeCache(pattern="reportgen-theme-%s.cache")
        return env

    def on_page_markdown(self, markdown: str, /, *, page: Page, files: Files, **_: Any) -> str:
        lines, folder = markdown.split("\n"), posixpath.dirname(page.file.src_uri)
        waiting = self._waiting[page.file.src_uri] = []
        for place, line in enumerate(lines):
            if line.startswith(INCLUDE) and (
                file := files.src_uris.get(posixpath.join(folder, line[len(INCLUDE) :].strip('"')))
            ):
                html = file.content_string.rstrip("\n")
                if "data-search-exclude" in html.partition(">")[0]:
                    waiting.append(html)
                    html = _COMMENT
                lines[place] = html
        return "\n".join(lines)

    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> None:
        """Tells the link check of the anchors that are still to come."""
        for waiting in self._waiting[page.file.src_uri]:
            anchors = re.findall(r'<(?:details|figure)[^>]* id="([^"]+)"', waiting)
            page.present_anchor_ids = {*(page.present_anchor_ids or ()), *anchors}

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        first, *others = output.split(_COMMENT)
        waiting = self._waiting.pop(page.file.src_uri)
        return first + "".join(html + after for html, after in zip(waiting, others, strict=False))
