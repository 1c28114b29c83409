"""Replaces the names in the authors' writing, and notes for them what it did and what it left."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from reportgen.analysis.sharing import english
from reportgen.analysis.sharing.names import Mention, NameFinder, claim, with_aliases
from reportgen.analysis.sharing.spelling import (
    EMAIL,
    LETTER,
    LINK,
    ROLES,
    WrittenWord,
    folded,
    words,
)
from reportgen.model.study import Clue, Occurrence

CONTEXT = 24
_OTHER_CLUES: dict[Clue, re.Pattern[str]] = {
    "link": LINK,
    # A handle or a login, an ORCID, a telephone number, or a home folder.
    "address": re.compile(
        r"[\w.-]*@\w[\w.-]*\w|\b(?:\d{4}-){3}\d{3}[\dX]\b|\+\d[\d ()-]{7,}\d"
        r"|(?:/home/|/Users/|\\Users\\|~/)\S*\w"
    ),
}


class Editor:
    """Edits texts with a `NameFinder`. `harmless` are the study's own terms, such as its labels."""

    def __init__(self, finder: NameFinder, harmless: Iterable[str] = ()) -> None:
        self._finder = finder
        self._harmless = {word.key for term in harmless for word in words(term)} | ROLES
        self._sightings: dict[Occurrence, list[tuple[str, str]]] = {}

    @property
    def audit(self) -> tuple[Occurrence, ...]:
        """Each with all its places, and the context of the first."""
        return tuple(
            replace(found, places=tuple(place for place, _ in seen), context=seen[0][1])
            for found, seen in self._sightings.items()
        )

    def note(
        self, text: str, alias: str | None, place: str, clue: Clue = "name", context: str = ""
    ) -> None:
        if text != alias:
            # A word that was replaced may have been a name in one sentence and not in the next.
            found = Occurrence(text, alias, clue, (), context if alias else "")
            self._sightings.setdefault(found, []).append((place, context))

    def edited(self, text: str, place: str) -> str:
        mentions, is_lined = self._finder.find(text), "\n" in text.rstrip()
        left = ((start, end, None, clue) for start, end, clue in self._clues(text, mentions))
        for start, end, alias, clue in (*((*m, "name") for m in mentions), *left):
            line = text.count("\n", 0, start) + 1
            found = " ".join(text[start:end].split())
            context = _around(text, start, end) if _is_also_a_word(found) else ""
            self.note(found, alias, f"{place}, line {line}" if is_lined else place, clue, context)
        return with_aliases(text, mentions)

    def inspect(self, texts: Sequence[str], names: Sequence[str], form: str) -> None:
        """Note the addresses and known names in data, which are never edited."""
        spelt = set(re.findall(f"{LETTER}{{2,}}", "\n".join(texts)))
        known = [
            w for w in spelt if self._finder.knows(w) and (w.istitle() or not english.is_word(w))
        ]
        hint = re.compile("|".join(["@", *(rf"\b{word}\b" for word in known)]))
        for text, name in zip(texts, names, strict=True):
            for start, end, _ in self._finder.find(text) if hint.search(text) else ():
                clue: Clue = "address" if EMAIL.fullmatch(text, start, end) else "name"
                self.note(text[start:end], None, form.format(name), clue, _around(text, start, end))

    def survey(self, codes: Sequence[str], place: str) -> None:
        """Note the first of these ids that may hold a name or a link which is not known."""
        for code in codes:
            capitals = (word.text for word in words(code) if word.text.istitle())
            if LINK.search(code) or any(len(w) > 2 and not english.is_word(w) for w in capitals):
                self.note(code, None, place, "link" if LINK.search(code) else "name")
                break

    def _clues(self, text: str, mentions: Sequence[Mention]) -> Iterator[tuple[int, int, Clue]]:
        taken = {place for start, end, _ in mentions for place in range(start, end)}
        for clue, pattern in _OTHER_CLUES.items():
            for found in pattern.finditer(text):
                if claim(*found.span(), taken):
                    yield found.start(), found.end(), clue
        runs: list[list[WrittenWord]] = []
        for word in words(text):
            if word.start in taken:
                continue
            if runs and word.text[0].isupper() and text[runs[-1][-1].end : word.start] in " -":
                runs[-1].append(word)
            elif word.text[0].isupper() or self._finder.knows(word.text):
                runs.append([word])
        for run in runs:
            if any(self._looks_like_a_name(text, word) for word in run):
                is_opener = len(run) > 1 and not english.may_be_name(run[0].text)
                skipped = is_opener and english.capital_is_explained(text, run[0].start)
                yield run[skipped].start, run[-1].end, "name"

    def _looks_like_a_name(self, text: str, word: WrittenWord) -> bool:
        if self._finder.knows(word.text):
            return True
        if word.text.isupper() or word.key in self._harmless:
            return False
        if english.is_language_or_date(word.text):
            return False
        return not (english.is_word(word.text) and english.capital_is_explained(text, word.start))


def _is_also_a_word(found: str) -> bool:
    return found.isalpha() and (
        english.is_word(folded(found)) or english.is_language_or_date(found)
    )


def _around(text: str, start: int, end: int) -> str:
    before = text[max(0, start - CONTEXT) : start].rpartition("\n")[2]
    after = text[end : end + CONTEXT].partition("\n")[0]
    before = "…" + before.partition(" ")[2] if len(before) == CONTEXT else before
    after = after.rpartition(" ")[0] + "…" if len(after) == CONTEXT else after
    return before + text[start:end] + after
