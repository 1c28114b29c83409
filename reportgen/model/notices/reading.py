"""What was merged, skipped or assumed in reading any file."""

from collections.abc import Sequence

from reportgen.model.notices.base import (
    AtRows,
    Coder,
    ColumnName,
    File,
    InFile,
    ItemId,
    Label,
    Name,
    Notice,
    Term,
    Text,
)


class DuplicateRows(AtRows):
    """Rows repeat a rating, and were counted once."""

    code, title = "duplicate-rows", "Repeated rows"
    severity = "warning"


class TextDiffers(AtRows):
    """Items have another text here than in an earlier file."""

    code, title = "text-differs", "Texts differ between files"
    severity = "warning"

    unit: Term = "item"
    items: Sequence[ItemId]
    left_out: bool = False


class LabelsMerged(Notice):
    """Several spellings were read as one label."""

    code, title = "labels-merged", "Labels merged"

    variable: Name
    labels: Sequence[Label]
    spellings: Sequence[Label]


class CodersMerged(InFile):
    """A `count` of further spellings were read as these coders' names."""

    code, title = "coders-merged", "Coders’ names merged"

    coders: Sequence[Coder]
    count: int


class MaybeSameCoder(Notice):
    """Names that differ only in letter case stay apart, for a small `count` of items in common."""

    code, title = "maybe-same-coder", "Names that may be one coder’s"
    severity = "warning"

    coders: Sequence[Coder]
    count: int


class IgnoredColumns(InFile):
    """Columns have no role."""

    code, title = "ignored-columns", "Ignored columns"
    audience = "author"

    columns: Sequence[ColumnName]


class MatchedByPosition(InFile):
    """Rows were matched to items by their order alone."""

    code, title = "matched-by-position", "Matched by position"
    limits = 2

    count: int
    followed: Sequence[File] = ()


class MatchedByText(InFile):
    """Rows were matched to items by their texts, although they have ids."""

    code, title = "matched-by-text", "Matched by text"


class NoHeader(InFile):
    """A table's first row was read as an item."""

    code, title = "no-header", "No header"
    audience = "author"


class FilledDown(InFile):
    """Empty cells of these `columns` were read as the cell above."""

    code, title = "filled-down", "Cells read as merged"

    columns: Sequence[ColumnName]


class ShortRows(AtRows):
    """Rows have fewer cells than their table."""

    code, title = "short-rows", "Short rows"


class SkippedSheet(InFile):
    """A sheet holds no labels."""

    code, title = "skipped-sheet", "Skipped sheet"
    audience = "author"


class UnknownItems(InFile):
    """Replies are about items that no person labelled."""

    code, title = "unknown-items", "Unknown items"

    count: int


class GuessedEncoding(InFile):
    """A file was not Unicode. A `word` as it was read shows whether the guess was right."""

    code, title = "guessed-encoding", "A guessed encoding"
    audience = "author"

    encoding: Term
    word: Text
