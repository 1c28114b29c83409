"""Whose annotation each file holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

from reportgen.model.ratings import Rater, Role
from reportgen.read.config.request import Request
from reportgen.read.config.sources import CURATOR, TextFile
from reportgen.read.content.names import GOLD_NAMES
from reportgen.read.content.spelling import keyword
from reportgen.read.content.texts import AnnotatedTexts, Passage, StatedRater
from reportgen.read.files.place import listed
from reportgen.read.layout.draft import ROLE_OF_KIND

_ORDER = ("gold", "coder", "model")


@dataclass(frozen=True, eq=False)
class Contribution:
    """One rater's part of one file."""

    file: TextFile
    who: StatedRater

    @property
    def content(self) -> AnnotatedTexts:
        return self.file.content

    @property
    def passages(self) -> list[Passage]:
        """Each with what the study file says of everything in the file."""
        spec, passages = self.file.source.spec, self.content.passages[self.who]
        stated = {key: value for key in ("split", "subset") if (value := getattr(spec, key))}
        return [replace(one, about=one.about | stated) for one in passages] if stated else passages


def assign(files: Sequence[TextFile], request: Request) -> dict[Rater, list[Contribution]]:
    """Gold comes first and models last, since the first to have a text decides how it is cut."""
    stems = Counter((_peers(file), file.source.path.stem) for file in files)
    repeated = {peers for (peers, _), count in stems.items() if count > 1}
    found: dict[Rater, list[Contribution]] = {}
    for file in files:
        source, everyone = file.source, list(file.content.passages)
        own_role = ROLE_OF_KIND[source.kind]
        meant = _meant(everyone, own_role)
        for who in meant:
            role = who.role or own_role
            several = sum((other.role or own_role) == role for other in everyone) > 1
            stated = None if several or role != own_role else source.spec.name
            column = who.name if len(files) == 1 or len(meant) > 1 else None
            name = stated or column or _name(file, _peers(file) in repeated)
            when = {"run": source.spec.run} if role == "model" else {"round": source.spec.round}
            rater = Rater("gold" if role == "gold" else name, role, **when)
            found.setdefault(rater, []).append(Contribution(file, who))
    for contributions in found.values():
        _refuse_columns_of_tags(contributions)
    found = _with_gold_by_name(found)
    kept = compress(found, request.is_chosen(list(found)))
    return {rater: found[rater] for rater in sorted(kept, key=lambda r: _ORDER.index(r.role))}


def _with_gold_by_name(found: dict[Rater, list[Contribution]]) -> dict[Rater, list[Contribution]]:
    """A coder called gold or final is the gold standard, unless that leaves nothing to compare."""
    named = [
        rater
        for rater, contributions in found.items()
        if rater.role == "coder"
        and keyword(rater.name) in (*GOLD_NAMES, keyword(CURATOR))
        and not any(one.file.source.spec.name for one in contributions)
    ]
    others = [rater for rater in found if rater not in named and rater.role != "gold"]
    if len(others) < 2 and all(rater.role == "coder" for rater in others):
        return found
    for rater in named:
        gold = found.setdefault(Rater("gold", "gold", round=rater.round), [])
        known = {one.file.source.path.resolve() for one in gold}
        gold += [one for one in found.pop(rater) if one.file.source.path.resolve() not in known]
    return found


def _refuse_columns_of_tags(contributions: Sequence[Contribution]) -> None:
    """A rater has each text once. Named columns that give it twice are not raters."""
    seen: set[str | None] = set()
    for contribution in (
        one for one in contributions if one.who.name and one.content.unit == "sentence"
    ):
        content = contribution.content
        texts = {one.text for one in contribution.passages}
        if 2 * len(texts & seen) > len(texts):
            names = [who.name for who in content.passages if who.name]
            remedy = '"columns: {label: [...]}"' if content.holds == "spans" else '"variables"'
            raise content.place.error(
                f"the columns {listed(names)} were taken for raters, who then annotate the same "
                f"text twice. If they are kinds of tag, list them under {remedy} in study.yml; if "
                'they are raters, give each file its "round".'
            )
        seen |= texts


def _meant(everyone: Sequence[StatedRater], role: Role) -> Sequence[StatedRater]:
    """A file of predictions may repeat the gold column, and one of gold the coders' columns."""
    named = [who for who in everyone if who.role == role]
    others = [who for who in everyone if who.role is None]
    return everyone if role == "coder" else named or others or everyone


def _peers(file: TextFile) -> tuple[object, ...]:
    spec = file.source.spec
    return file.source.kind, spec.round, spec.run, spec.split, spec.subset


def _name(file: TextFile, stems_repeat: bool) -> str:
    source = file.source
    folder = stems_repeat and source.path.absolute().parent.name
    return file.content.rater or source.owner or folder or source.path.stem
