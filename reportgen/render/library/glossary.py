"""The glossary's terms, explained where a page first uses them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import yaml

from reportgen.model.study import Study
from reportgen.render.text import literal
from reportgen.resources import TEMPLATES

# Only running text is marked. Quotation marks hold labels and items; links have their own hover.
_SKIPPED = "|".join(
    [
        r"\A---\n.*?\n---\n",
        r"^(?:[#>]|!!!|- <a)[^\n]*",
        r'<p class="(?:byline|lead|reference)".*?</p>',
        r"<(?P<tag>a|blockquote|code|dl|figure|h\d|math|pre|script|summary|svg|table)\b.*?</(?P=tag)>",
        r"<[^>]*>",
        r"\[[^\]\n]*\]\([^)\n]*\)",
        r"`[^`]*`",
        r"“[^”]*”",
        r"(?:full|more)\sprecision",
    ]
)


class Term(NamedTuple):
    """`forms` are the words that get `meaning` on hover, and `lesson` names where it is taught."""

    name: str
    meaning: str
    forms: tuple[str, ...]
    lesson: str | None


@cache
def terms() -> tuple[Term, ...]:
    """In alphabetical order."""
    text = (TEMPLATES / "glossary.yml").read_text(encoding="utf-8")
    entries = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return tuple(
        Term(name, own["meaning"], tuple(own.get("forms", [name])), own.get("lesson"))
        for name, own in sorted(entries.items(), key=lambda entry: entry[0].casefold())
    )


@cache
def _by_form() -> dict[str, Term]:
    """Each form as the glossary spells it, and as it would begin a sentence."""
    return {
        spelling: term
        for term in terms()
        for form in term.forms
        for spelling in (form, form[0].upper() + form[1:])
    }


@cache
def _any_form() -> re.Pattern[str]:
    forms = sorted(_by_form(), key=len, reverse=True)
    spaced = (r"[ \n]".join(map(re.escape, form.split())) for form in forms)
    return re.compile(rf"(?<![\w-])(?P<form>{'|'.join(spaced)})(?![\w-])")


def explained(markdown: str, study: Study | None = None) -> str:
    """With each term's first use marked. What the `study`'s authors wrote is never marked."""
    seen: set[Term] = set()

    def mark(match: re.Match[str]) -> str:
        term = _by_form()[match["form"].replace("\n", " ")] if match["form"] else None
        if term is None or term in seen:
            return match[0]
        seen.add(term)
        return f'<abbr title="{literal(term.meaning)}">{match[0]}</abbr>'

    return _pattern(study).sub(mark, markdown)


@lru_cache(maxsize=2)
def _pattern(study: Study | None) -> re.Pattern[str]:
    """Matches a term, or a stretch to pass over. Kept, as a study may have very many labels."""
    own = filter(_any_form().search, set(_own_words(study)) if study else ())
    spared = sorted((re.escape(str(literal(text))) for text in own), key=len, reverse=True)
    return re.compile("|".join([_SKIPPED, *spared, _any_form().pattern]), re.DOTALL | re.MULTILINE)


def _own_words(study: Study) -> Iterator[str]:
    yield from (study.title or "", *study.about.values(), *study.rounds)
    for factor in filter(None, (study.items.split, study.items.subset)):
        yield from factor.names
    for model in study.models:
        yield from (model.name, *model.about.values())
    for variable in study.variables:
        yield from (variable.name, *variable.scheme.choices, *variable.scheme.definitions.values())
        yield from (rater.name for rater in variable.ratings.raters)
