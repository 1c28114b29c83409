"""What people, files and sheets are called in an anonymous report."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from reportgen.analysis.sharing import english
from reportgen.analysis.sharing.names import AFFILIATION, AUTHOR, SOMEONE, NameFinder
from reportgen.analysis.sharing.spelling import EMAIL, LINK, ROLES, words
from reportgen.model.study import Study

_INSTITUTION = re.compile(
    r"univ|institu|\b(?:department|dept|school|college|faculty|cent(?:re|er)|lab|laboratory|team"
    r"|group|project|academy|inc|ltd)\b",
    re.IGNORECASE,
)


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

    @classmethod
    def of(cls, study: Study) -> Aliases:
        columns = {name for source in study.sources for name, _ in source.columns}
        unnamed = (m.name for m in study.models if not m.named and m.name not in columns)
        gold = numbered(study.names_of("gold"), "gold {}")
        # Sheets and folders whose names begin so give their rounds those names.
        from_files = any(name.casefold().startswith("round") for name in study.rounds)
        return cls(
            coders=numbered(study.names_of("coder"), "Coder {}"),
            gold=gold if len(gold) > 1 else dict.fromkeys(gold, "gold"),
            models=numbered(unnamed, "Model {}"),
            rounds=numbered(study.rounds if from_files else (), "{}"),
            files=numbered((source.file for source in study.sources), "file {}"),
            sheets=numbered((source.sheet for source in study.sources if source.sheet), "{}"),
            prose_files=_prose_files(study),
        )

    def finder(self, study: Study) -> NameFinder:
        """Knows all who are named as authors or raters, by what the authors wrote of them too."""
        judges = (name for name in self.gold if _holds_a_name(name))
        others = (name for name in study.other_coders if _holds_a_name(name) or _is_a_name(name))
        people = dict(self.coders)
        for name, alias in (
            *_byline(study.about.get("authors", "")),
            *((name, SOMEONE) for name in (*others, *judges)),
        ):
            people.setdefault(name, alias)
        phrases = dict.fromkeys(study.settings.hide, SOMEONE)
        for path, alias in {**self.files, **self.prose_files}.items():
            spellings = (path, PurePosixPath(path).name)
            phrases |= {name: alias for name in spellings if "." in name or "/" in name}
        finder = NameFinder(people, phrases, study.settings.keep)
        written = (page.markdown for page in study.writing)
        finder.learn([*study.about.values(), study.title or "", *written])
        return finder


def numbered(names: Iterable[str], form: str) -> dict[str, str]:
    return {name: form.format(n) for n, name in enumerate(dict.fromkeys(names), 1)}


def _prose_files(study: Study) -> dict[str, str]:
    names = numbered((page.published_name for page in study.pages), "page-{}.md")
    names |= {p.name: f"{names[p.published_name]}.j2" for p in study.pages if p.is_template}
    if study.guidelines:
        names[study.guidelines.name] = "guidelines.md"
    links = (link for page in study.writing for link in page.attachments)
    for link, name in numbered(links, "attachment-{}").items():
        names[link] = name + PurePosixPath(re.split(r"[?#]", link)[0]).suffix
    prompts = (model.about["prompt"] for model in study.models if "prompt" in model.about)
    return {**numbered(prompts, "prompt {}"), **names}


def _byline(byline: str) -> Iterator[tuple[str, str]]:
    """Each person and institution in it, with their alias.

    >>> dict(_byline("A. Coder and B. Rater (Some Place)"))
    {'Some Place': '[affiliation]', 'A. Coder': '[author]', 'B. Rater': '[author]'}
    """
    yield from ((address, AUTHOR) for address in EMAIL.findall(byline))
    byline, bracketed = LINK.sub(",", EMAIL.sub(",", byline)), r"\((.*?)\)"
    places = ",".join(re.findall(bracketed, byline))
    for text, alias in ((places, AFFILIATION), (re.sub(bracketed, ",", byline), AUTHOR)):
        pieces = re.split(r"[,;&<>/\n\d*†¹²³、，・]|\b(?:and|with|und|et al|et)\b", text)
        for name in filter(None, (piece.strip(" .") for piece in pieces)):
            yield name, AFFILIATION if _INSTITUTION.search(name) else alias


def _holds_a_name(heading: str) -> bool:
    return any(word.text.istitle() and not english.is_word(word.text) for word in words(heading))


def _is_a_name(heading: str) -> bool:
    """Not so "cefr_level", though its column holds labels as a coder's does."""
    personal = (word.key in ROLES or english.may_be_name(word.text) for word in words(heading))
    return "@" in heading or all(personal)
