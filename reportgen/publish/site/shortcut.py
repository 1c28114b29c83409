"""Speeds MkDocs up: keeps the theme compiled, and includes files only once a page is finished.

Markdown, the link check and the search would each parse every tag of their formulas and drawings.
A stock `mkdocs build` gives the same pages without this, only more slowly.
"""

import posixpath
import re
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.commands.build import _populate_page
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from reportgen import parallel, reuse
from reportgen.render.writers.site import INCLUDE

_COMMENT = "<!-- included by reportgen -->"
_CONVERTED = ("content", "toc", "present_anchor_ids", "_title_from_render")
"""What MkDocs makes of a page's Markdown, and a preview need not make again."""


class Shortcut(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """Leaves a comment where a page includes a file that the search passes over anyway."""

    def __init__(self) -> None:
        self._waiting: dict[str, list[str]] = {}
        self._earlier: dict[str, dict[str, Any]] = {}
        self._addresses: frozenset[str] = frozenset()

    def on_files(self, files: Files, /, **_: Any) -> None:
        """A link is converted according to whether there is such a page."""
        self._addresses = frozenset(file.src_uri for file in files.documentation_pages())

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        """Converts the pages on two cores, before MkDocs would do so one by one."""

        def converted(file: File) -> dict[str, Any]:
            _populate_page(file.page or Page(None, file, config), config, files)
            return self._earlier[file.src_uri]

        if parallel.is_on():
            pages = files.documentation_pages()
            done = parallel.shared_out(converted, pages, "Building the site")
            self._earlier = {file.src_uri: page for file, page in zip(pages, done, strict=True)}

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
        markdown = "\n".join(lines)
        made_from = (page.file.src_uri, markdown, self._addresses)
        earlier = self._earlier.setdefault(page.file.src_uri, reuse.remembered(made_from, dict))
        return "" if earlier else markdown

    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> str | None:
        """Restores a page that is as it was, and tells the link check of anchors still to come."""
        earlier = self._earlier[page.file.src_uri]
        earlier.update(earlier or {name: getattr(page, name) for name in _CONVERTED})
        vars(page).update(earlier)
        for waiting in self._waiting[page.file.src_uri]:
            anchors = re.findall(r'<(?:details|figure)[^>]* id="([^"]+)"', waiting)
            page.present_anchor_ids = {*(page.present_anchor_ids or ()), *anchors}
        return page.content

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        first, *others = output.split(_COMMENT)
        waiting = self._waiting.pop(page.file.src_uri)
        return first + "".join(html + after for html, after in zip(waiting, others, strict=False))
