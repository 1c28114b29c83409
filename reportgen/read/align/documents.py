"""Places each rater's documents among the study's, with their spans checked."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from reportgen.model.arrays import Ints
from reportgen.model.errors import InputError
from reportgen.model.notices.texts import OffsetsRepaired, SpansJoined
from reportgen.model.ratings import Rater
from reportgen.read.align.breaks import with_common_breaks
from reportgen.read.align.copies import TextOrder, counterparts
from reportgen.read.align.omissions import note_unplaced, once_each
from reportgen.read.content.keys import grouped
from reportgen.read.content.offsets import carried_over, checked
from reportgen.read.content.spelling import plain_id
from reportgen.read.content.texts import Document, Span, squeezed
from reportgen.read.files.place import quoted
from reportgen.read.layout.text_raters import Contribution, Held

_MOST_NAMESAKES = 50
"""An id that more documents share names none of them."""


@dataclass(eq=False)
class RatersSpans:
    """One rater's documents by item. Each span is in one piece, and counted in the item's text."""

    rater: Rater
    documents: dict[int, Document] = field(default_factory=dict)
    contributions: dict[int, Contribution] = field(default_factory=dict)

    @cached_property
    def listed(self) -> list[tuple[int, Span]]:
        return [(item, span) for item, one in self.documents.items() for span in one.spans]

    @property
    def item(self) -> Ints:
        """The document of each listed span."""
        return np.array([item for item, _ in self.listed], dtype=int)

    def error(self, position: int, message: str) -> InputError:
        item, span = self.listed[position]
        return self.contributions[item].content.place.error(message, span.line)


def place_documents(
    contributions: Mapping[Rater, Sequence[Contribution]], in_tokens: bool
) -> tuple[list[Document], list[RatersSpans]]:
    """The study's documents, each as the first rater to have it gave it, and everyone's spans."""
    held = {
        rater: once_each(
            (contribution, replace(one, about=one.about | contribution.about))
            for contribution in files
            for one in contribution.content.documents[contribution.who]
        )
        for rater, files in contributions.items()
    }
    held, library = with_common_breaks(held) if in_tokens else held, _Library()
    return library.documents, [library.place(rater, held[rater]) for rater in held]


class _Library:
    """The study's documents. Each is known by its id and text together, else by its text."""

    def __init__(self) -> None:
        self.documents: list[Document] = []
        self._by_id: dict[str, list[int]] = defaultdict(list)

    def place(self, rater: Rater, held: Sequence[Held]) -> RatersSpans:
        items, differing = self._items_of(held, may_add=rater.role != "model")
        marked = RatersSpans(rater)
        for position, item in items.items():
            contribution, document = held[position]
            spans = _settled(document, self.documents[item].text or "", contribution)
            marked.documents[item] = replace(document, spans=spans)
            marked.contributions[item] = contribution
        taken = Counter(marked.contributions.values())
        for contribution, others in grouped(held[n] for n in sorted(differing)).items():
            if len(others) > max(1, taken[contribution]):
                raise contribution.content.place.error(
                    f"{quoted(others[0].id or '')} has another text than elsewhere in the study, "
                    "as have most documents here, so their spans cannot be aligned. Annotate the "
                    "same texts, or give different texts different ids.",
                    others[0].line,
                )
        note_unplaced(held, items, differing)
        return marked

    def _items_of(self, held: Sequence[Held], may_add: bool) -> tuple[dict[int, int], set[int]]:
        """By position among one rater's documents: their items, and those with another text."""
        texts = [squeezed(one.text or "") for one in self.documents]
        # The first copy of each text is last here, to be taken off the end.
        waiting = grouped((texts[item], item) for item in reversed(range(len(texts))))
        meant = self._meant([one for _, one in held])
        items, differing, taken = {}, set(), set(meant.values())
        for position, (contribution, document) in enumerate(held):
            named = fitting = [item for item in self._with_id(document) if item not in taken]
            if document.text is not None:
                text = squeezed(document.text)
                # Ids differ from one project to the next, so the nth copy goes with the nth.
                copies = waiting.get(text, [])
                while copies and copies[-1] in taken:
                    copies.pop()
                likeliest = [meant[position]] if position in meant else named
                fitting = [item for item in likeliest if texts[item] == text] or copies[-1:]
            elif len(named) != 1:
                raise contribution.content.place.error(
                    "these spans have no text, and their id does not tell which of another "
                    "file's is meant. Add the text: for brat, the .txt file beside the .ann file.",
                    document.line,
                )
            if named and not fitting:
                differing.add(position)
            elif fitting or may_add:
                items[position] = fitting[0] if fitting else self._add(document)
                taken.add(items[position])
        return items, differing

    def _add(self, document: Document) -> int:
        if document.id:
            self._by_id[plain_id(document.id)].append(len(self.documents))
        self.documents.append(document)
        return len(self.documents) - 1

    def _meant(self, documents: Sequence[Document]) -> dict[int, int]:
        """The items that an anchor, or the neighbours of a repeated text, leave no doubt of."""
        if any(one.anchor is not None for one in documents):
            anchors = {one.anchor: item for item, one in enumerate(self.documents)}
            anchors.pop(None, None)
            meant = {n: anchors[d.anchor] for n, d in enumerate(documents) if d.anchor in anchors}
        else:
            meant = counterparts(TextOrder(self.documents), TextOrder(documents))
        return {n: item for n, item in meant.items() if self._fits(item, documents[n])}

    def _with_id(self, document: Document) -> list[int]:
        named = self._by_id.get(plain_id(document.id or ""), ())
        few = len(named) <= _MOST_NAMESAKES
        return [item for item in named if self._fits(item, document)] if few else []

    def _fits(self, item: int, document: Document) -> bool:
        """Ids may restart in each split and subset."""
        scope = {key: document.about[key] for key in ("split", "subset") if key in document.about}
        return all(self.documents[item].about.get(key, p) == p for key, p in scope.items())


def _settled(document: Document, text: str, contribution: Contribution) -> list[Span]:
    """The document's spans, checked, each in one piece, and counted in `text`."""
    content, marked = contribution.content, text if document.text is None else document.text
    spans, counting = checked(document.spans, marked, content.place)
    moved = [new.line for old, new in zip(document.spans, spans, strict=True) if old != new]
    content.notice(OffsetsRepaired(counting=counting or ""), moved)
    content.notice(SpansJoined(), [span.line for span in spans if len(span.pieces) > 1])
    ranges = [(min(span.pieces)[0], max(end for _, end in span.pieces)) for span in spans]
    if marked != text:
        before, ranges = ranges, carried_over(ranges, marked, text)
        moved = [span.line for span, a, b in zip(spans, before, ranges, strict=True) if a != b]
        content.notice(OffsetsRepaired(counting="other white space"), moved)
    return [span._replace(pieces=(one,)) for span, one in zip(spans, ranges, strict=True)]
