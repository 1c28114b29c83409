"""Finding the table in a grid: where it starts, whether it has a header, and what is not data."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import chain, pairwise

import numpy as np

from reportgen.model.arrays import Flags, Ints
from reportgen.model.notices.base import Notice
from reportgen.model.notices.reading import NoHeader, ShortRows
from reportgen.read.config.spec import SourceSpec
from reportgen.read.content.names import GOLD_NAMES, KNOWN_NAMES
from reportgen.read.content.spelling import fold, keyword, number
from reportgen.read.content.table import Grid, RawTable
from reportgen.read.layout.platforms import QUALTRICS_ID
from reportgen.read.layout.profiles import DATE_OR_TIME

_TOP_ROWS = 30
_SAMPLE_ROWS = 500
_SENTENCE = re.compile(r"(\S+\s+){2,}\S*[.!。]$|(\S+\s+){7}")

Row = list[str]


def find_table(grid: Grid, spec: SourceSpec, also_known: Collection[str] = ()) -> RawTable:
    """`also_known` are further words that mark a header, such as the variables' names."""
    filled = grid.filled_per_row()
    used = np.flatnonzero(filled)
    if not len(used):
        return RawTable(grid.place, (), (), used)
    rows = [grid.row(position) for position in used[:_SAMPLE_ROWS]]
    stated = [name for names in spec.columns.values() for name in names]
    known = KNOWN_NAMES | {keyword(name) for name in [*stated, *also_known, QUALTRICS_ID]}
    if spec.header:
        top, has_header = 0, False
    elif (lower := _lower_header(rows)) is not None:
        top, has_header = lower, True
        rows[top] = _joined_headings(rows[top - 1], rows[top])
    elif (named := _named_header(rows, known)) is not None:
        top, has_header = named, True
    else:
        top = _first_full_row(rows)
        has_header = _is_header(rows[top], rows[top + 1 :])
    start = int(used[top]) + has_header
    names = spec.header or (rows[top] if has_header else [])
    width = _width(grid, spec, used[top:], has_header)
    if has_header and _has_row_names(grid, width, used[top + 1 :]):
        names, width = ["", *names[:-1]], width + 1
    _refuse_long_rows(grid, start, width, stated=bool(spec.header))

    padded = [*names, *[""] * len(grid.columns)]
    columns = [
        (padded[i], i, column.take(slice(start, None))) for i, column in enumerate(grid.columns)
    ]
    kept = [(name, i, column) for name, i, column in columns if name or column.filled.any()]
    table = RawTable(
        grid.place,
        names=tuple(name or f"column {i + 1}" for name, i, _ in kept),
        columns=tuple(column for _, _, column in kept),
        numbers=np.arange(start, len(grid)) + 1,
        skipped=+Counter({"title": top, "empty": int(used[top]) - top}),
        has_header=bool(names),
        notices=tuple(_notices(grid, filled, start, width, bool(names))),
    )
    empty = filled[start:] == 0
    if len(kept) == 1:
        # In a bare list an empty line is a missing label, and holds its place.
        empty &= table.numbers > used[-1]
    table = table.without(empty, "empty")
    if names:
        table = table.without(_repeats_header(table, [name for name, _, _ in kept]), "header")
    return table


def _size(row: Row) -> int:
    """How much of a table's row this could be. A comment is none."""
    return 0 if re.match(r"#\s+\S+\s", row[0]) else sum(map(bool, row))


def _named_header(rows: Sequence[Row], known: Collection[str]) -> int | None:
    """The row with the most known names, if only lesser rows stand above it."""
    best, most, fullest = None, 0, 0
    least = min(2, _usual_size(rows))
    for position, row in enumerate(rows[:_TOP_ROWS]):
        if _size(row) >= max(least, fullest + 1) or (best is not None and _size(row) == fullest):
            # A label can be called "code" or "text" too, but then it is found again below.
            score = sum(
                keyword(cell) in known and not any(r[i] == cell and r != row for r in rows)
                for i, cell in enumerate(row)
            )
            if score and (score > most or (score == most and _size(row) > fullest)):
                best, most = position, score
        fullest = max(fullest, _size(row))
    # "Coder:, Ann" above a wider table is a title.
    return best if best is None or 2 * _size(rows[best]) > _usual_size(rows) else None


def _lower_header(rows: Sequence[Row]) -> int | None:
    """The second of two header rows, which repeats the same names under each of the first's."""
    for position, (upper, lower) in enumerate(pairwise(rows[:5]), 1):
        repeated = {cell for cell, count in Counter(lower).items() if cell and count > 1}
        under: dict[str, list[str]] = defaultdict(list)
        for heading, cell in zip(_spread(upper), lower, strict=True):
            if cell in repeated:
                under[heading].append(cell)
        groups = list(under.values())
        if (
            len(groups) < 2
            or "" in under
            or any(len(set(g)) != len(g) or len(g) < 2 for g in groups)
        ):
            continue
        below = [row for row in rows[position + 1 :] if row != lower]
        cells = [cell if cell in repeated else "" for cell in lower]
        # Coders may be numbered like labels, but then the heading of the ids is in one row only.
        spanned = lower[0] in ("", upper[0]) or not upper[0]
        alike = all(group == groups[0] for group in groups) and lower[0] not in repeated
        if below and (
            not _recurs(cells, below) or (alike and spanned and all(r[0] for r in below))
        ):
            return position
    return None


def _spread(upper: Row) -> Row:
    """A merged cell is saved in the first of its columns."""
    spread = upper[:1]
    for cell in upper[1:]:
        spread.append(cell or spread[-1])
    return spread


def _joined_headings(upper: Row, lower: Row) -> Row:
    uses = Counter(lower)
    repeating = {
        above for above, cell in zip(_spread(upper), lower, strict=True) if cell and uses[cell] > 1
    }
    return [
        f"{above} / {cell}"
        if cell and (uses[cell] > 1 or (above in repeating and keyword(cell) in GOLD_NAMES))
        else cell or typed
        for typed, above, cell in zip(upper, _spread(upper), lower, strict=True)
    ]


def _usual_size(rows: Sequence[Row]) -> int:
    sizes = Counter(map(_size, rows))
    return max(
        sizes, key=lambda size: (size > 1 and 10 * sizes[size] >= len(rows), sizes[size], size)
    )


def _first_full_row(rows: Sequence[Row]) -> int:
    usual = _usual_size(rows)
    lead = min(next(i for i, cell in enumerate(row) if cell) for row in rows)
    for position, row in enumerate(rows[:_TOP_ROWS]):
        # pandas and R leave the heading of the row names empty.
        size = _size(row) + (not row[lead])
        numeric = all(number(cell) is not None for cell in row if cell)
        below = rows[position + 1 :]
        spanning = _size(row) > 1 and not row[lead] and len(set(row)) == 2
        if spanning and len(below) >= _TOP_ROWS and not numeric and not _recurs(row, below):
            # One heading above all the coders, as pandas' pivot writes it.
            continue
        if size >= usual or (size > 1 and (numeric or _recurs(row, below))):
            return position
        if 1 < size == usual - 1 and below and not _is_header(below[0], below[1:]):
            return position
    return 0


def _recurs(row: Row, below: Sequence[Row]) -> bool:
    seen = {fold(cell) for cell in {cell for other in below if other != row for cell in other}}
    return any(cell and fold(cell) in seen for cell in row)


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row with no known name differs from the rows below as a header does."""
    for i, cell in enumerate(row):
        under = [other[i] for other in below if other[i] and other != row]
        if len(under) > 1 and not _is_figure(cell) and all(map(_is_figure, under)):
            is_index = i == 0 and len(set(under)) == len(below)
            if is_index or (cell and fold(cell) not in ("na", "nan", "n/a")):
                return True
    cells = [cell for cell in row if cell]
    # A form's headings are its questions, or their numbers.
    if len(set(cells)) > _TOP_ROWS and len(set(cells)) > 4 * len(set(chain(*below))) > 0:
        return True
    unlike = (_is_unlike(cell, [other[i] for other in below[:20]]) for i, cell in enumerate(row))
    if len(cells) > 3 and below and 2 * sum(unlike) > len(cells):
        return True
    return not (
        (len(set(cells)) < len(cells) and len(below) < _TOP_ROWS)
        or any(number(cell) is not None or _SENTENCE.match(cell) for cell in cells)
        or _recurs(row, below)
        # In a list, a first entry stands out as a heading only if the others repeat.
        or (len(row) == 1 and (row in below or len({r[0] for r in below}) == len(below)))
    )


def _is_figure(cell: str) -> bool:
    return number(cell) is not None or bool(DATE_OR_TIME.match(cell))


def _is_unlike(cell: str, under: Row) -> bool:
    """Whether a cell is a sentence above short labels, or a number above words."""
    if number(cell) is not None:
        return any(under) and all(number(other) is None for other in under)
    return len(cell) > 20 and all(2 * len(other) < len(cell) for other in under)


def _width(grid: Grid, spec: SourceSpec, rows: Ints, has_header: bool) -> int:
    """How many cells a row may have."""
    if spec.header:
        if len(spec.header) > len(grid.columns):
            raise grid.place.error(
                f'"header" names {len(spec.header)} columns, but the file has {len(grid.columns)}. '
                "Give one name for each column."
            )
        return len(spec.header)
    if grid.lengths is None:
        return len(grid.columns)
    return int(grid.lengths[rows[0]] if has_header else np.bincount(grid.lengths[rows]).argmax())


def _has_row_names(grid: Grid, width: int, body: Ints) -> bool:
    """R's write.table puts a name before every row, and nothing above those in the header."""
    if grid.lengths is None or width + 1 != len(grid.columns) or len(body) < 2:
        return False
    return bool(
        (grid.lengths[body] == width + 1).all()
        and grid.columns[-1].filled[body].all()
        and len(grid.columns[0].take(body).values) == len(body)
    )


def _refuse_long_rows(grid: Grid, start: int, width: int, stated: bool) -> None:
    beyond = Grid(grid.place, grid.columns[width:]).filled_per_row()[start:]
    if beyond.any():
        remedy = (
            'Name every column under "header", or correct the row.'
            if stated
            else "Put quotation marks round any text that holds the separator, or name the column."
        )
        raise grid.place.error(
            f"the row has more than the table's {width} cells. {remedy}",
            start + int(np.flatnonzero(beyond)[0]) + 1,
        )


def _notices(grid: Grid, filled: Ints, start: int, width: int, named: bool) -> list[Notice]:
    notices: list[Notice] = [] if named else [NoHeader(**grid.place.origin)]
    if grid.lengths is not None:
        short = np.flatnonzero((grid.lengths[start:] < width) & (filled[start:] > 1)) + start + 1
        if len(short):
            notices.append(ShortRows(**grid.place.origin, count=len(short), row=int(short[0])))
    return notices


def _repeats_header(table: RawTable, names: Row) -> Flags:
    """Files that were joined end to end have their header again in the middle."""
    same = np.ones(len(table), dtype=bool)
    for name, column in zip(names, table.columns, strict=True):
        if same.any():
            same &= column.equals(name)
    # Coders called A and B may well have given the labels A and B.
    if same.any() and any(
        column.equals(name)[~same].any() for name, column in zip(names, table.columns, strict=True)
    ):
        return np.zeros(len(table), dtype=bool)
    return same
