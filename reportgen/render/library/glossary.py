"""The glossary's terms, explained where a page first uses them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import yaml

from reportgen.model.study import Study
from reportgen.render.document import blocks as b
from reportgen.render.text import one_line
from reportgen.resources import TEMPLATES

# Quotation marks hold labels and items.
_SKIPPED = r"“[^”]*”|(?:full|more) precision"
_RUNNING_TEXT = (b.Paragraph, b.Phrase, b.Box, b.Bullets, b.Steps, b.Callout, b.Fold)
_AUTHORS_STYLES = ("byline", "lead", "reference")


class GlossaryEntry(NamedTuple):
    """A term, whose `forms` are the words that get its `meaning`, and the `lesson` on it."""

    name: str
    meaning: str
    forms: tuple[str, ...]
    lesson: str | None


@cache
def terms() -> tuple[GlossaryEntry, ...]:
    """In alphabetical order."""
    text = (TEMPLATES / "glossary.yml").read_text(encoding="utf-8")
    listed = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return tuple(
        GlossaryEntry(name, said["meaning"], tuple(said.get("forms", [name])), said.get("lesson"))
        for name, said in sorted(listed.items(), key=lambda pair: pair[0].casefold())
    )


@cache
def _by_form() -> dict[str, GlossaryEntry]:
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
    return re.compile(rf"(?<![\w-])(?P<form>{'|'.join(map(re.escape, forms))})(?![\w-])")


def explained(blocks: b.Nodes, study: Study | None = None) -> b.Nodes:
    """With each term's first use in running text marked, but never in the authors' own words."""
    seen: set[GlossaryEntry] = set()
    pattern = _pattern(study)

    def marked(node: b.Node) -> b.Nodes | None:
        if not isinstance(node, str):
            is_authors = getattr(node, "style", "") in _AUTHORS_STYLES
            return None if isinstance(node, _RUNNING_TEXT) and not is_authors else (node,)
        pieces: list[b.Node] = []
        end = 0
        for match in pattern.finditer(node):
            if match["form"] and (term := _by_form()[match["form"]]) not in seen:
                seen.add(term)
                pieces += [node[end : match.start()], b.Term(match[0], term.meaning)]
                end = match.end()
        return (*pieces, node[end:])

    return b.rewritten(blocks, marked)


@lru_cache(maxsize=2)
def _pattern(study: Study | None) -> re.Pattern[str]:
    """Matches a term, or a stretch to pass over. Kept, as a study may have very many labels."""
    used = filter(_any_form().search, set(_authors_words(study)) if study else ())
    spared = (re.escape(" ".join(one_line(text).split())) for text in used)
    return re.compile(
        "|".join([_SKIPPED, *sorted(spared, key=len, reverse=True), _any_form().pattern])
    )


def _authors_words(study: Study) -> Iterator[str]:
    yield from (study.title or "", *study.about.values(), *study.rounds)
    for factor in filter(None, (study.items.split, study.items.subset)):
        yield from factor.names
    for model in study.models:
        yield from (model.name, *model.about.values())
    for variable in study.variables:
        yield from (variable.name, *variable.scheme.choices, *variable.scheme.definitions.values())
        yield from (rater.name for rater in variable.ratings.raters)
