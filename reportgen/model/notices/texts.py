"""What was repaired or left out in files of words and spans."""

from collections.abc import Sequence

from reportgen.model.notices.base import (
    AtRows,
    ColumnName,
    InFile,
    Notice,
    Term,
)


class MalformedTags(AtRows):
    """Tags continue a span that is not open, or leave one `unclosed` that their scheme closes."""

    code, title = "malformed-tags", "Malformed tags"

    columns: Sequence[ColumnName]
    unclosed: bool = False


class MaybeUnrelatedLayers(InFile):
    """Columns of spans that share no label were scored together."""

    code, title = "maybe-unrelated-layers", "Layers that may be unrelated"
    severity = "warning"

    columns: Sequence[ColumnName]


class NoRelations(InFile):
    """Trees have heads but no relations."""

    code, title = "no-relations", "Trees without relations"
    severity = "warning"


class OffsetsRepaired(AtRows):
    """Offsets were `counting` something other than characters."""

    code, title = "offsets-repaired", "Offsets repaired"

    counting: Term


class SpansJoined(AtRows):
    """Spans in several pieces were each read as one, in so many `files`."""

    code, title = "spans-joined", "Spans joined"

    files: int = 1


class RepeatedSpans(AtRows):
    """Spans repeat another, and were counted once."""

    code, title = "repeated-spans", "Repeated spans"


class UnknownTexts(AtRows):
    """A model annotated texts that no person did."""

    code, title = "unknown-texts", "Unknown texts"


class UnalignedWords(InFile):
    """A file cuts `count` words, and the first file `others`, that have no counterpart."""

    code, title = "unaligned-words", "Words cut differently"

    count: int
    others: int
    shared: int


class FewTexts(Notice):
    """The results rest on a few sentences or documents."""

    code, title = "few-texts", "Few texts"

    count: int
    unit: Term
