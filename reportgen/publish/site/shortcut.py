"""Speeds MkDocs up: keeps the theme compiled, and carries formulas and drawings past Markdown.

Markdown, the link check and the search would each parse their every tag. A stock `mkdocs build`
gives the same pages without this, only more slowly.
"""

from __future__ import annotations

import re
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config.base import LegacyConfig
from mkdocs.plugins import BasePlugin

_UNSEARCHED = re.compile(
    r"(?<=data-search-exclude>)"
    r'(?:<svg.*?</svg>|<math.*?</math>(?=</)|<div class="scroll".*?</table></div>)'
    r'|(?<=</summary>\n)<ol class="steps">.*</ol>'
)
_TOKEN = re.compile(r"<!--carried (\d+)-->")


class Shortcut(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """Takes out only what the search leaves out too, and puts it back into the finished page."""

    def __init__(self) -> None:
        self._carried: list[str] = []

    def on_env(self, env: Environment, /, **_: Any) -> Environment:
        env.bytecode_cache = FileSystemBytecodeCache(pattern="reportgen-theme-%s.cache")
        return env

    def on_page_markdown(self, markdown: str, /, **_: Any) -> str:
        def carry(match: re.Match[str]) -> str:
            self._carried.append(match[0])
            return f"<!--carried {len(self._carried) - 1}-->"

        return _UNSEARCHED.sub(carry, markdown)

    def on_post_page(self, output: str, /, **_: Any) -> str:
        return _TOKEN.sub(lambda match: self._carried[int(match[1])], output)
