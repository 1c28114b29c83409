"""The sentences and documents that are left out: repeats, other versions and unknown texts."""

from collections.abc import Container, Hashable, Iterable, Sequence
from typing import TypeVar

from reportgen.model.notices.base import AtRows
from reportgen.model.notices.reading import DuplicateRows, TextDiffers
from reportgen.model.notices.texts import UnknownTexts
from reportgen.read.content.keys import grouped
from reportgen.read.content.spelling import plain_id
from reportgen.read.content.texts import AnnotatedTexts, Document, Sentence, squeezed
from reportgen.read.files.place import quoted
from reportgen.read.layout.text_raters import Contribution

Passage = TypeVar("Passage", Sentence, Document)
_EXAMPLES = 3


def once_each(held: Iterable[tuple[Contribution, Passage]]) -> list[tuple[Contribution, Passage]]:
    """One rater's passages, less those repeated within a file or from one file to another."""
    files = grouped((pair[0], pair) for pair in held).values()
    kept = [pair for file in files for pair in _without_repeats(file)]
    return _without_repeats(kept) if len(files) > 1 else kept


def _without_repeats(
    held: list[tuple[Contribution, Passage]],
) -> list[tuple[Contribution, Passage]]:
    texts = [squeezed(one.text or "") for _, one in held]
    first: dict[Hashable, int] = {}
    repeats: dict[int, int] = {}
    for n, (contribution, one) in enumerate(held):
        # Sentences' ids often restart, while a record is known by its id and text together.
        known_by = contribution.content.unit == "sentence" or texts[n]
        about: dict[str, str] = one.about | contribution.about
        name = plain_id(one.id or ""), *about.items(), known_by
        if one.id and first.setdefault(name, n) != n:
            repeats[n] = first[name]
    # Ids that restart tell nothing.
    if any(texts[n] != texts[earlier] for n, earlier in repeats.items()):
        return held
    for (contribution, again), (source, before) in ((held[n], held[m]) for n, m in repeats.items()):
        if again.judgements != before.judgements:
            here, there = contribution.content.place, source.content.place
            where = f"{there.unit} {before.line:,}" if here == there else there.at(before.line)
            raise here.error(
                f"{quoted(again.id or '')} was annotated before, at {where}, in another way. Keep "
                'one version, or give each its own file and "round" in study.yml.',
                again.line,
            )
    for contribution, passages in grouped(held[n] for n in repeats).items():
        content = contribution.content
        _skip(content, passages, DuplicateRows(unit=content.unit), "repeated", "repeated")
    return [pair for n, pair in enumerate(held) if n not in repeats]


def note_unplaced(
    held: Sequence[tuple[Contribution, Passage]], placed: Container[int], differing: Container[int]
) -> None:
    """Accounts for those that are another version of a text, and those that no person has."""
    lost = grouped(((c, n in differing), one) for n, (c, one) in enumerate(held) if n not in placed)
    for (contribution, differs), passages in lost.items():
        content, ids = contribution.content, [one.id for one in passages[:_EXAMPLES] if one.id]
        if differs:
            notice = TextDiffers(items=ids, unit=content.unit, left_out=True)
            _skip(content, passages, notice, "with another text", "texts that differ")
        else:
            reason = "that no person annotated"
            _skip(content, passages, UnknownTexts(unit=content.unit), reason, f"texts {reason}")


def _skip(
    content: AnnotatedTexts, passages: list[Passage], notice: AtRows, of_words: str, of_texts: str
) -> None:
    """A file of words is accounted for by its lines, which all its raters share."""
    content.notice(notice, [one.line for one in passages])
    if words := sum(len(one.words) for one in passages if isinstance(one, Sentence)):
        content.skipped[of_words] = words
    else:
        content.skipped[of_texts] += len(passages)
