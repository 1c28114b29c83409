"""The one decision: which shapes fit a table, given the evidence for its columns."""

from collections import Counter
from collections.abc import Iterator

from reportgen.read.content import names
from reportgen.read.content.spelling import keyword
from reportgen.read.files.place import listed, quoted
from reportgen.read.layout.draft import (
    IGNORED,
    ITEMS,
    Claim,
    Draft,
    Layout,
    NoLabelsError,
    Strength,
)
from reportgen.read.layout.evidence import gathered
from reportgen.read.layout.evidence.content import with_id_and_text
from reportgen.read.layout.profiles import families
from reportgen.read.layout.shapes.again import told_apart
from reportgen.read.layout.shapes.columns import column_per_rater
from reportgen.read.layout.shapes.files import file_per_coder
from reportgen.read.layout.shapes.fit import CLEAR_LEAD, Fit, stands_alone, without_outclassed
from reportgen.read.layout.shapes.forms import row_per_coder
from reportgen.read.layout.shapes.rows import row_per_item_and_more, row_per_rating, unnamed_keys


def layouts(draft: Draft) -> list[Layout]:
    """The ways to read a table, the likeliest first. Several mean that the author must choose."""
    draft = gathered(draft)
    fits = sorted(_fits(draft), key=lambda fit: -round(fit.likeness, 6)) or [Fit(draft)]
    drafts = [with_id_and_text(way) for fit in fits for way in _with_each_gold(fit.draft)]
    drafts = [way for one in drafts for way in told_apart(one)]
    if not (drafts[0].answers or drafts[0].columns(ITEMS)):
        raise NoLabelsError(f"{draft.table.place.at()}: {_why_no_labels(draft)}")
    _refuse_twins(drafts[0])
    return [way.finished() for way in drafts]


def _fits(draft: Draft) -> list[Fit]:
    if not len(draft.table):
        return []
    forms, surely = row_per_coder(draft)
    if surely:
        return forms
    if "coder" in draft.about or draft.spec.unnamed:
        return row_per_rating(draft)
    if draft.has(draft.role):
        by_column = [Fit(draft)]
    else:
        by_column = file_per_coder(draft) or column_per_rater(draft)
    if draft.role == "gold" or any(answers.rater for answers in draft.answers):
        return by_column
    if draft.role == "model":
        return [fit for fit in unnamed_keys(draft) if _has_items_of_others(fit)] or by_column
    if forms:
        return forms + by_column
    return _with_rows_of_coders(draft, by_column)


def _has_items_of_others(fit: Fit) -> bool:
    """Whether models' rows repeat the items that another table lists once."""
    draft = fit.draft
    items = draft.cells(draft.columns("id") or draft.columns("text"))
    if len(items) != 1 or draft.profile(draft.about["coder"]).is_numeric:
        return False
    ours, columns = set(items[0].values), (c for t in draft.expected.beside for c in t.columns)
    listing = (cells.values for cells in columns if len(cells.values) == len(cells))
    return any(len(ours.intersection(theirs)) > len(theirs) / 2 for theirs in listing)


def _with_rows_of_coders(draft: Draft, by_column: list[Fit]) -> list[Fit]:
    """Where columns make a key that chance would not, a row may be one coder's after all."""
    by_row = without_outclassed(list(unnamed_keys(draft)))
    if not by_row:
        return by_column
    best = max(by_row, key=lambda fit: fit.likeness)
    key = set(best.draft.columns("id", "coder", "variable", "round"))
    wide = [
        fit for fit in by_column if len({a.column for a in fit.draft.answers if a.rater} - key) > 1
    ]
    # Columns with no label in common are a last resort, and no rival to a key.
    wide = [fit for fit in wide if _share_labels(fit.draft)]
    if wide and (repeated := row_per_item_and_more(draft)):
        leads = best.likeness > max(fit.likeness for fit in repeated) - CLEAR_LEAD
        return repeated + by_row * leads
    if wide:
        # Say, each patient at several visits: the rows of one are alike, but less than the raters.
        named = all(draft.profile(a.column).named_as_coder for a in wide[0].draft.answers)
        leads = best.likeness > max(CLEAR_LEAD, *(fit.likeness - 0.05 for fit in wide))
        return without_outclassed(by_row + wide) if leads and not named else by_column
    if by_column and stands_alone(by_column[0], []):
        # Say, a second table of the same items: with other labels, those complete the key.
        is_rival = best.likeness > CLEAR_LEAD and not draft.table.skipped["header"]
        return by_column[:1] + by_row * is_rival
    if draft.expected.alone:
        return by_row
    # One coder's table may number the sentences of each document.
    numbered = draft.profile(best.draft.about["coder"]).is_numeric
    if best.likeness < CLEAR_LEAD or (numbered and draft.expected.beside):
        return by_column
    return by_row + by_column * (numbered and "id" not in draft.about)


def _share_labels(draft: Draft) -> bool:
    profiles = [draft.profile(answers.column) for answers in draft.answers]
    return len(families(profiles)) < len(profiles) or all(p.named_as_coder for p in profiles)


def _with_each_gold(draft: Draft) -> Iterator[Draft]:
    """Of two columns named like gold that differ, either could be meant."""
    yield draft
    chosen = [c.column for c in draft.claims if c.answers and c.answers.role == "gold"]
    rivals = [claim.column for claim in draft.claims if claim.reason == "second-gold"]
    if chosen and rivals and not draft.is_stated(chosen[0]):
        first, *others = (cells.map(str.casefold) for cells in draft.cells([chosen[0], *rivals]))
        for column, other in zip(rivals, others, strict=True):
            if (first.filled & other.filled & (first.cells != other.cells)).any():
                instead = draft.label(column, Strength.NAME, "name", role="gold")
                yield draft.plus([instead, Claim(chosen[0], IGNORED, Strength.NAME, "second-gold")])


def _refuse_twins(draft: Draft) -> None:
    table = draft.table
    uses = Counter(table.names)
    for answers in draft.answers:
        if uses[name := table.names[answers.column]] > 1:
            raise table.place.error(
                f"{uses[name]} columns are called {quoted(name)}. Give each its own name."
            )
    for role, column in draft.about.items():
        if role != "note" and uses[name := table.names[column]] > 1:
            twins = draft.cells(i for i, other in enumerate(table.names) if other == name)
            if any((twin.cells != table.columns[column].cells).any() for twin in twins):
                raise table.place.error(
                    f"{uses[name]} columns are called {quoted(name)}, and they differ. Keep one "
                    "table on a sheet, with one row for each item."
                )


def _why_no_labels(draft: Draft) -> str:
    table, variables = draft.table, draft.variables
    if not len(table):
        return "the table is empty, with no row of labels. Save or export it again."
    empty = [name for name, c in zip(table.names, table.columns, strict=True) if not c.distinct]
    if usual := [name for name in empty if keyword(name) in names.LABEL_NAMES]:
        return f"the column {quoted(usual[0])} is empty. Fill it in, or leave this file out."
    wanted = "labels" if len(variables) == 1 else f"any of {listed(variables)}"
    return (
        f"none of the columns ({listed(table.names)}) is seen to hold {wanted}"
        f"{f'; nothing stands under {listed(empty)}' if empty else ''}. If one does, name it in "
        f"study.yml, as in {draft.kind}: {{file: {table.place.file}, "
        f"columns: {{{variables[0]}: HEADING}}}}"
    )
