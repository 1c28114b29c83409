"""The documents of a study of spans, and which of them each rater's document is."""

from collections import defaultdict, deque
from collections.abc import Sequence

from reportgen.read.align.copies import TextOrder, counterparts
from reportgen.read.content.spelling import plain_id
from reportgen.read.content.texts import Document, squeezed
from reportgen.read.layout.text_raters import Held

_MOST_NAMESAKES = 50
"""An id that more documents share names none of them."""


class DocumentIndex:
    """The study's documents. Each is known by its id and text together, else by its text."""

    def __init__(self) -> None:
        self.documents: list[Document] = []
        self.texts: list[str] = []
        self._by_id: dict[str, list[int]] = defaultdict(list)
        self._by_text: dict[str, list[int]] = defaultdict(list)

    def add(self, document: Document) -> int:
        item, text = len(self.documents), document.text or ""
        self.documents.append(document)
        self.texts.append(text)
        self._by_text[squeezed(text)].append(item)
        if document.id:
            self._by_id[plain_id(document.id)].append(item)
        return item

    def with_id(self, document: Document) -> list[int]:
        named = self._by_id.get(plain_id(document.id or ""), ())
        few = len(named) <= _MOST_NAMESAKES
        return [item for item in named if self.fits(item, document)] if few else []

    def fits(self, item: int, document: Document) -> bool:
        """Ids may restart in each split and subset."""
        scope = {key: document.about[key] for key in ("split", "subset") if key in document.about}
        return all(self.documents[item].about.get(key, p) == p for key, p in scope.items())

    def by_text(self) -> dict[str, deque[int]]:
        return {text: deque(items) for text, items in self._by_text.items()}


class DocumentMatcher:
    """Finds the item of each of one rater's documents, by its position among them."""

    def __init__(self, held: Sequence[Held], library: DocumentIndex) -> None:
        self.held, self.library = held, library
        documents = [one for _, one in held]
        if any(one.anchor is not None for one in documents):
            anchors = {one.anchor: item for item, one in enumerate(library.documents)}
            anchors.pop(None, None)
            found = {n: anchors[d.anchor] for n, d in enumerate(documents) if d.anchor in anchors}
        else:
            found = counterparts(_listing(library.documents), _listing(documents))
        self._meant = {n: item for n, item in found.items() if library.fits(item, documents[n])}
        self.taken = set(self._meant.values())
        self._waiting = library.by_text()

    def has_another_text(self, document: Document) -> bool:
        return bool(self._named(document))

    def find(self, position: int) -> int | None:
        contribution, document = self.held[position]
        if document.text is None:
            if len(named := self._named(document)) != 1:
                raise contribution.content.place.error(
                    "these spans have no text, and their id does not tell which of another "
                    "file's is meant. Add the text: for brat, the .txt file beside the .ann file.",
                    document.line,
                )
            return named[0]
        text = squeezed(document.text)
        for item in [self._meant[position]] if position in self._meant else self._named(document):
            if squeezed(self.library.texts[item]) == text:
                return item
        # Ids differ from one project to the next, so the nth repeat of a text goes with the nth.
        repeats = self._waiting.get(text, deque())
        while repeats and repeats[0] in self.taken:
            repeats.popleft()
        return repeats[0] if repeats else None

    def _named(self, document: Document) -> list[int]:
        return [item for item in self.library.with_id(document) if item not in self.taken]


def _listing(documents: Sequence[Document]) -> TextOrder:
    return TextOrder.of(
        (squeezed(one.text or ""), plain_id(one.id or ""), one.about.get("group"), one.line)
        for one in documents
    )
