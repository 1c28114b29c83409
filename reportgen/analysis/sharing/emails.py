"""Keeps coders' e-mail addresses off the pages: some tools' exports name coders by no other."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import count

from reportgen.analysis.sharing.spelling import EMAIL
from reportgen.model.notices.base import Mark
from reportgen.model.study import Occurrence, SourceAccount, Study

_DATA: tuple[Mark, ...] = ("text", "label", "item id", "term")


def without_emails(study: Study) -> Study:
    """Each such coder is called "Coder N", also in the names of files, sheets and columns."""
    people = *study.names_of("coder"), *study.names_of("gold"), *study.other_coders
    names = list(dict.fromkeys(people))
    aliases: dict[str, str] = {}
    taken = set(names)
    for place, name in enumerate(names, 1):
        if "@" in name and EMAIL.search(name):
            aliases[name] = next(f"Coder {n}" for n in count(place) if f"Coder {n}" not in taken)
            taken.add(aliases[name])
    if not aliases:
        return study
    longest_first = sorted(aliases, key=len, reverse=True)
    known = re.compile("|".join(f"({re.escape(name)})" for name in longest_first), re.IGNORECASE)

    def shown(text: str) -> str:
        return known.sub(lambda found: aliases[longest_first[(found.lastindex or 1) - 1]], text)

    def marked(mark: Mark, text: str) -> str:
        return text if mark in _DATA else shown(text)

    def account(source: SourceAccount) -> SourceAccount:
        return replace(
            source,
            file=shown(source.file),
            sheet=source.sheet and shown(source.sheet),
            first_rows=tuple(tuple(map(shown, row)) for row in source.first_rows),
            columns=tuple((shown(name), role) for name, role in source.columns),
        )

    return replace(
        study.with_raters(lambda rater: replace(rater, name=aliases.get(rater.name, rater.name))),
        sources=tuple(map(account, study.sources)),
        notices=tuple(notice.rewritten(marked) for notice in study.notices),
        guesses=study.guesses.rewritten(lambda file, sheet: marked),
        audit=tuple(Occurrence(*pair, "address", ("coders",)) for pair in aliases.items()),
    )
