"""Places each rater's documents among the study's, with their spans checked."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.model.arrays import Ints
from reportgen.model.errors import InputError
from reportgen.model.notices.texts import OffsetsRepaired, SpansJoined
from reportgen.model.ratings import Rater
from reportgen.read.align.breaks import with_common_breaks
from reportgen.read.align.copies import TextOrder, counterparts
from reportgen.read.align.omissions import by_origin, note_unplaced
from reportgen.read.content.keys import grouped
from reportgen.read.content.offsets import carried_over, checked
from reportgen.read.content.spelling import plain_id
from reportgen.read.content.texts import Passage, Span
from reportgen.read.files.place import quoted

_MOST_NAMESAKES = 50
"""An id that more documents share names none of them."""


@dataclass(eq=False)
class RatersSpans:
    """One rater's documents by item. Each span is in one piece, and counted in the item's text."""

    rater: Rater
    documents: dict[int, Passage]

    @cached_property
    def listed(self) -> list[tuple[int, Span]]:
        return [(item, span) for item, one in self.documents.items() for span in one.spans]

    @property
    def item(self) -> Ints:
        """The document of each listed span."""
        return np.array([item for item, _ in self.listed], dtype=int)

    def error(self, position: int, message: str) -> InputError:
        item, span = self.listed[position]
        return self.documents[item].origin.place.error(message, span.line)


def place_documents(
    raters: Mapping[Rater, Sequence[Passage]], in_tokens: bool
) -> tuple[list[Passage], list[RatersSpans]]:
    """The study's documents, each as the first rater to have it gave it, and everyone's spans."""
    raters, library = with_common_breaks(raters) if in_tokens else raters, _Library()
    return library.documents, [library.place(rater, raters[rater]) for rater in raters]


class _Library:
    """The study's documents. Each is known by its id and text together, else by its text."""

    def __init__(self) -> None:
        self.documents: list[Passage] = []
        self._by_id: dict[str, list[int]] = defaultdict(list)

    def place(self, rater: Rater, documents: Sequence[Passage]) -> RatersSpans:
        placed, differing, unknown = self._sorted_out(documents, may_add=rater.role != "model")
        settled = {n: _settled(one, self.documents[n].text or "") for n, one in placed.items()}
        taken = Counter(one.origin for one in placed.values())
        for origin, others in by_origin(differing).items():
            if len(others) > max(1, taken[origin]):
                raise others[0].error(
                    f"{quoted(others[0].id or '')} has another text than elsewhere in the study, "
                    "as have most documents here, so their spans cannot be aligned. Annotate the "
                    "same texts, or give different texts different ids."
                )
        note_unplaced(differing, unknown)
        return RatersSpans(rater, settled)

    def _sorted_out(
        self, documents: Sequence[Passage], may_add: bool
    ) -> tuple[dict[int, Passage], list[Passage], list[Passage]]:
        """One rater's documents by their items, those with another text, and the unknown ones."""
        texts = [one.characters for one in self.documents]
        # The first copy of each text is last here, to be taken off the end.
        waiting = grouped((texts[item], item) for item in reversed(range(len(texts))))
        meant = self._meant(documents)
        placed, differing, unknown, taken = {}, [], [], set(meant.values())
        for position, document in enumerate(documents):
            named = fitting = [item for item in self._with_id(document) if item not in taken]
            if document.text is not None:
                text = document.characters
                # Ids differ from one project to the next, so the nth copy goes with the nth.
                copies = waiting.get(text, [])
                while copies and copies[-1] in taken:
                    copies.pop()
                likeliest = [meant[position]] if position in meant else named
                fitting = [item for item in likeliest if texts[item] == text] or copies[-1:]
            elif len(named) != 1:
                raise document.error(
                    "these spans have no text, and their id does not tell which of another "
                    "file's is meant. Add the text: for brat, the .txt file beside the .ann file."
                )
            if named and not fitting:
                differing.append(document)
            elif fitting or may_add:
                item = fitting[0] if fitting else self._add(document)
                placed[item] = document
                taken.add(item)
            else:
                unknown.append(document)
        return placed, differing, unknown

    def _add(self, document: Passage) -> int:
        if document.id:
            self._by_id[plain_id(document.id)].append(len(self.documents))
        self.documents.append(document)
        return len(self.documents) - 1

    def _meant(self, documents: Sequence[Passage]) -> dict[int, int]:
        """The items that an anchor, or the neighbours of a repeated text, leave no doubt of."""
        if any(one.anchor is not None for one in documents):
            anchors = {one.anchor: item for item, one in enumerate(self.documents)}
            anchors.pop(None, None)
            meant = {n: anchors[d.anchor] for n, d in enumerate(documents) if d.anchor in anchors}
        else:
            meant = counterparts(TextOrder(self.documents), TextOrder(documents))
        return {n: item for n, item in meant.items() if self._fits(item, documents[n])}

    def _with_id(self, document: Passage) -> list[int]:
        named = self._by_id.get(plain_id(document.id or ""), ())
        few = len(named) <= _MOST_NAMESAKES
        return [item for item in named if self._fits(item, document)] if few else []

    def _fits(self, item: int, document: Passage) -> bool:
        """Ids may restart in each split and subset."""
        scope = {key: document.about[key] for key in ("split", "subset") if key in document.about}
        return all(self.documents[item].about.get(key, p) == p for key, p in scope.items())


def _settled(document: Passage, text: str) -> Passage:
    """With its spans checked, each in one piece, and counted in `text`."""
    content, marked = document.origin, text if document.text is None else document.text
    spans, counting = checked(document.spans, marked, content.place)
    moved = [new.line for old, new in zip(document.spans, spans, strict=True) if old != new]
    content.notice(OffsetsRepaired(counting=counting or ""), moved)
    content.notice(SpansJoined(), [span.line for span in spans if len(span.pieces) > 1])
    ranges = [(min(span.pieces)[0], max(end for _, end in span.pieces)) for span in spans]
    if marked != text:
        before, ranges = ranges, carried_over(ranges, marked, text)
        moved = [span.line for span, a, b in zip(spans, before, ranges, strict=True) if a != b]
        content.notice(OffsetsRepaired(counting="other white space"), moved)
    whole = [span._replace(pieces=(one,)) for span, one in zip(spans, ranges, strict=True)]
    return replace(document, spans=whole)
