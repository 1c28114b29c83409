"""An author's template for an anonymous report: it names no one, and still finds its numbers."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping

from jinja2 import Environment, nodes

from reportgen.model.table import name_slug

Renamed = Mapping[str, Mapping[str, str]]
"""By the key of a scope, such as "model": each name, and what is shown instead."""


def anonymised(template: str, renamed: Renamed, in_text: Callable[[str], str]) -> str:
    """Its prose goes through `in_text`, and the names in its calls are those that are shown.

    Its code is left alone, since a coder may be called Model or Round.
    """
    lexer = Environment(keep_trailing_newline=True)
    any_name = {name: shown for names in renamed.values() for name, shown in names.items()}

    def edited(text: str, line: int) -> str:
        """On its own line, by which the authors are told what was replaced."""
        return in_text("\n" * (line - 1) + text)[line - 1 :]

    written: list[str] = []
    key = last = ""
    for line, kind, text in lexer.lex(template):
        if kind in ("data", "comment"):
            text = edited(text, line)
        elif kind == "string":
            said = next(lexer.parse(f"{{{{ {text} }}}}").find_all(nodes.Const)).value
            if key in ("table", "figure"):
                said = _in_exhibit_name(said, any_name)
            elif key not in ("estimate", "label", "variant"):
                said = renamed.get(key, any_name).get(said) or edited(said, line)
            text = json.dumps(said, ensure_ascii=False)
        elif text in ("=", "(") and last.isidentifier():
            key = last
        elif text == ")" or kind.endswith("_end"):
            key = ""
        written.append(text)
        last = last if kind == "whitespace" else text
    return "".join(written)


def _in_exhibit_name(name: str, shown: Mapping[str, str]) -> str:
    slugs = {name_slug(old): name_slug(new) for old, new in shown.items() if old != new}
    if not slugs:
        return name
    any_slug = "|".join(map(re.escape, sorted(slugs, key=len, reverse=True)))
    # The name may be the beginning of one, to which the template adds.
    asked = name_slug(name, whole=True) + "-" * (not name[-1:].isalnum())
    return re.sub(rf"(?<=-)(?:{any_slug})(?![^-])", lambda found: slugs[found[0]], asked)
