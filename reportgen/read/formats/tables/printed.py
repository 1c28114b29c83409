"""What the formats for printed tables share: counts, their totals, and their labels."""

from collections.abc import Sequence

from reportgen.read.content.names import TOTAL_NAMES
from reportgen.read.content.spelling import fold, keyword, number
from reportgen.read.files import limits
from reportgen.read.files.place import Place, quoted


def count_in(cell: str, place: Place, row: int) -> int:
    """A printed table leaves a zero blank, or puts a dash for it."""
    value = 0.0 if cell in ("", "-", "–", "—", "·") else number(cell)
    # "1,000" would otherwise pass as 1 with a decimal comma.
    if value is None or value < 0 or not value.is_integer() or cell[-4:] in (",000", ".000"):
        raise place.error(
            f"{quoted(cell)} is not a count. Write a whole number, zero or more, in digits alone.",
            row,
        )
    return int(value)


def is_total(name: str) -> bool:
    return keyword(name) in TOTAL_NAMES or keyword(name).endswith(("_total", "_totals"))


def check_total(stated: str, counts: Sequence[int], what: str, place: Place, row: int) -> None:
    if stated and count_in(stated, place, row) != sum(counts):
        raise place.error(
            f"the total of {what} is given as {stated}, but its counts add up to {sum(counts)}. "
            "Correct a count or the total.",
            row,
        )


def check_labels(labels: Sequence[str], place: Place, row: int | None) -> None:
    seen = set()
    for label in labels:
        if not label or fold(label) in seen:
            cause = f"the label {quoted(label)} stands twice" if label else "a label is missing"
            raise place.error(
                f"{cause}. Give each row and column of counts one label of its own, and call any "
                'totals "Total".',
                row,
            )
        seen.add(fold(label))


def check_ratings(total: int, place: Place) -> None:
    if not 0 < total <= limits.COUNTED_RATINGS:
        raise place.error(
            f"the counts stand for {total:,} ratings, and should for between 1 and "
            f"{limits.COUNTED_RATINGS:,}. Check them for a slip."
        )
