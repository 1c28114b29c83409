"""The sentences and documents that are left out: repeats, other versions and unknown texts."""

from collections.abc import Hashable, Iterable, Sequence

from reportgen.model.notices.base import AtRows
from reportgen.model.notices.reading import DuplicateRows, TextDiffers
from reportgen.model.notices.texts import UnknownTexts
from reportgen.read.content.keys import grouped
from reportgen.read.content.spelling import plain_id
from reportgen.read.content.texts import AnnotatedTexts, Passage
from reportgen.read.files.place import quoted

_EXAMPLES = 3


def once_each(files: Sequence[list[Passage]]) -> list[Passage]:
    """One rater's passages, less those repeated within a file or from one file to another."""
    kept = [one for file in files for one in _without_repeats(file)]
    return _without_repeats(kept) if sum(map(bool, files)) > 1 else kept


def _without_repeats(passages: list[Passage]) -> list[Passage]:
    first: dict[Hashable, Passage] = {}
    repeats: dict[Passage, Passage] = {}
    for one in passages:
        # Sentences' ids often restart, while a record is known by its id and text together.
        known_by = one.origin.unit == "sentence" or one.characters
        name = plain_id(one.id or ""), *one.about.items(), known_by
        if one.id and first.setdefault(name, one) is not one:
            repeats[one] = first[name]
    # Ids that restart tell nothing.
    if any(again.characters != before.characters for again, before in repeats.items()):
        return passages
    for again, before in repeats.items():
        if again.judgements != before.judgements:
            where = before.origin.place.seen_from(again.origin.place, before.line)
            raise again.error(
                f"{quoted(again.id or '')} was annotated before, at {where}, in another way. Keep "
                'one version, or give each its own file and "round" in study.yml.'
            )
    for origin, repeated in by_origin(repeats).items():
        _skip(repeated, DuplicateRows(unit=origin.unit), "repeated", "repeated")
    return [one for one in passages if one not in repeats]


def by_origin(passages: Iterable[Passage]) -> dict[AnnotatedTexts, list[Passage]]:
    return grouped((one.origin, one) for one in passages)


def note_unplaced(differing: Iterable[Passage], unknown: Iterable[Passage]) -> None:
    """Accounts for those that are another version of a text, and those that no person has."""
    for origin, passages in by_origin(differing).items():
        ids = [one.id for one in passages[:_EXAMPLES] if one.id]
        notice = TextDiffers(items=ids, unit=origin.unit, left_out=True)
        _skip(passages, notice, "with another text", "texts that differ")
    for origin, passages in by_origin(unknown).items():
        reason = "that no person annotated"
        _skip(passages, UnknownTexts(unit=origin.unit), reason, f"texts {reason}")


def _skip(passages: list[Passage], notice: AtRows, of_words: str, of_texts: str) -> None:
    """A file of words is accounted for by its lines, which all its raters share."""
    origin = passages[0].origin
    origin.notice(notice, [one.line for one in passages])
    if words := sum(len(one.words) for one in passages):
        origin.skipped[of_words] = words
    else:
        origin.skipped[of_texts] += len(passages)
