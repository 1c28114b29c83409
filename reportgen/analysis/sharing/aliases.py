"""What people, files and sheets are called in an anonymous report, also inside running text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from reportgen.model.study import Prose, Study

AUTHOR = "[author]"
ANY_CASE_FROM = 5
"""A shorter name, such as Mark or May, may be an everyday word where it has no capital."""
_NOT_NAMES = frozenset([
    "the", "and", "for", "annotator", "annotation", "annotations", "coder", "coding", "rater",
    "rating", "ratings", "judge", "worker", "user", "label", "labels", "expert", "student", "team",
    "group", "lab", "project", "university", "department", "institute", "final", "main", "pilot",
    "round", "sheet", "data", "dev", "test", "train",
])  # fmt: skip
# Scripts from U+2E80 up put no space around a name.
_LETTER = r"[^\W\d_\u2e80-\U0010ffff]"


@dataclass(frozen=True)
class Aliases:
    """Each mapping leads from a name to what is shown instead. With none, nothing is replaced."""

    coders: Mapping[str, str] = field(default_factory=dict)
    gold: Mapping[str, str] = field(default_factory=dict)
    models: Mapping[str, str] = field(default_factory=dict)
    rounds: Mapping[str, str] = field(default_factory=dict)
    files: Mapping[str, str] = field(default_factory=dict)
    sheets: Mapping[str, str] = field(default_factory=dict)
    prose_files: Mapping[str, str] = field(default_factory=dict)
    authors: tuple[str, ...] = ()

    @classmethod
    def of(cls, study: Study) -> Aliases:
        raters = study.raters
        sheets = numbered((s.sheet for s in study.sources if s.sheet), "{}")
        columns = {name for source in study.sources for name, _ in source.columns}
        unnamed = (m.name for m in study.models if not m.named and m.name not in columns)
        gold = numbered((r.name for r in raters if r.role == "gold"), "gold {}")
        # Sheets and folders whose names begin so give their rounds those names.
        from_files = any(name.casefold().startswith("round") for name in study.rounds)
        return cls(
            coders=numbered((r.name for r in raters if r.role == "coder"), "Coder {}"),
            gold=gold if len(gold) > 1 else dict.fromkeys(gold, "gold"),
            models=numbered(unnamed, "Model {}"),
            rounds=numbered(study.rounds if from_files else (), "{}"),
            files=numbered((source.file for source in study.sources), "file {}"),
            sheets=sheets,
            prose_files=_prose_files(study),
            authors=_people(study.about.get("authors", "")),
        )

    def in_text(self, text: str) -> str:
        """The text with every name replaced that can be told from an ordinary word."""
        if not self._replacements:
            return text
        return self._pattern.sub(self._alias, text)

    def _alias(self, found: re.Match[str]) -> str:
        # The pattern and `lower` can differ on letters such as İ.
        return self._replacements.get(found[0].lower(), ("", "[name]"))[1]

    @cached_property
    def _replacements(self) -> dict[str, tuple[str, str]]:
        """By a name in lower case: the name as written, and its alias."""
        people = {**dict.fromkeys(self.authors, AUTHOR), **self.coders}
        pairs = [(part, alias) for name, alias in people.items() for part in _parts(name)]
        pairs += [(name, alias) for name, alias in people.items() if _is_telling(name)]
        for path, alias in {**self.files, **self.prose_files}.items():
            spellings = (path, PurePosixPath(path).name)
            pairs += [(name, alias) for name in spellings if "." in name or "/" in name]
        return {name.lower(): (name, alias) for name, alias in pairs}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        def spelt(name: str) -> str:
            cases = "|".join(map(re.escape, (name, name.title(), name.upper())))
            whole_number = r"(?!\d)" * name[-1].isdigit()
            return f"(?{'i' * (len(name) >= ANY_CASE_FROM)}:{cases}){whole_number}"

        names = sorted((name for name, _ in self._replacements.values()), key=len, reverse=True)
        return re.compile(f"(?<!{_LETTER})(?:{'|'.join(map(spelt, names))})(?!{_LETTER})")


def numbered(names: Iterable[str], form: str) -> dict[str, str]:
    return {name: form.format(n) for n, name in enumerate(dict.fromkeys(names), 1)}


def _prose_files(study: Study) -> dict[str, str]:
    written: list[Prose] = [*study.pages, *filter(None, [study.guidelines])]
    names = numbered((page.name for page in study.pages), "page-{}.md")
    if study.guidelines:
        names[study.guidelines.name] = "guidelines.md"
    links = numbered((link for page in written for link in page.attachments), "attachment-{}")
    for link, name in links.items():
        names[link] = name + PurePosixPath(re.split(r"[?#]", link)[0]).suffix
    prompts = (model.about["prompt"] for model in study.models if "prompt" in model.about)
    return {**numbered(prompts, "prompt {}"), **names}


def _people(byline: str) -> tuple[str, ...]:
    """
    >>> _people("A. Coder and B. Rater (Some University)")
    ('A. Coder', 'B. Rater', 'Some University')
    """
    return tuple(filter(None, map(str.strip, re.split(r"[,;&()<>、，・]|\band\b", byline))))


def _parts(name: str) -> list[str]:
    """A first name or a surname gives a person away as well as both do."""
    words = re.findall(r"[^\W\d_]+", name.partition("@")[0])
    return [word for word in words if _is_telling(word) and (len(word) > 2 or not word.isascii())]


def _is_telling(name: str) -> bool:
    """Not so for A, 12 or coder, which a text will hold for other reasons."""
    letters = "".join(filter(str.isalpha, name))
    return len(letters) > 1 and name.lower() not in _NOT_NAMES
