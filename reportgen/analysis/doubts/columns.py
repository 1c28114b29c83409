"""Doubts about which columns were used, and which way round."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from reportgen.analysis.doubts import signs
from reportgen.analysis.doubts.spare import aliases, by_item, holds_labels, labels_of
from reportgen.analysis.doubts.subject import Subject, alpha_of, alpha_of_columns
from reportgen.model.arrays import MISSING, Ints
from reportgen.model.guesses import SpareColumn
from reportgen.model.notices.base import Notice
from reportgen.model.notices.suspicions import (
    MaybeCounts,
    MaybeTransposed,
    OtherUnit,
    UnusedCoder,
    UnusedLabels,
)
from reportgen.model.ratings import CodedRatings, Rater, looks_transposed
from reportgen.read.content.spelling import number


def counts_per_label(subject: Subject) -> Iterator[Notice]:
    """Coders' ratings do not add up to the same total in every row, but counts per label do."""
    table, numbers = subject.table, subject.numbers
    guesses = [g for g in map(subject.guessed, subject.names) if g and g.holder == "column"]
    if len(guesses) < max(2, len(subject.names)) or len(table) < 5 or not table.size:
        return
    if (table >= 0).all() and (numbers >= 0).all() and (numbers % 1 == 0).all():
        totals = numbers[table].sum(axis=1)
        if np.ptp(totals) == 0 and totals[0] > 1 and np.ptp(table, axis=0).any():
            file, sheet = guesses[0].file, guesses[0].sheet
            yield MaybeCounts(file=file, sheet=sheet, columns=subject.names, total=float(totals[0]))


def turned_round(subject: Subject) -> Iterator[Notice]:
    """Far more coders than items, or labels that go with the columns and not with the rows."""
    coders, guesses = subject.coders, list(map(subject.guessed, subject.names))
    count, items = len(coders.raters), coders.n_items
    if not subject.study.coders_known or count < 5 or not any(guesses):
        return
    by_column = all(
        guess and guess.holder == "column" and guess.like != "coder" for guess in guesses
    )
    too_many = looks_transposed(count, items)
    if not (too_many or (by_column and 1 < items <= 500)):
        return
    rows = tuple(Rater(str(row)) for row in range(items))
    otherwise = alpha_of(
        CodedRatings(coders.rater, coders.item, coders.label, coders.scheme, rows, count)
    )
    value = subject.alpha
    if too_many or (otherwise and value is not None and value < 0.1 and otherwise > value + 0.15):
        yield MaybeTransposed(count=count, total=items, value=value, otherwise=otherwise)


def copied_labels(subject: Subject) -> Iterator[Notice]:
    """The coders never differ, while unused columns beside theirs hold the same kind of labels."""
    table = subject.table
    if (
        table.shape[1] < 2
        or not signs.are_paired(table).any()
        or not signs.are_unanimous(table).all()
    ):
        return
    first: dict[tuple[str, str | None], SpareColumn] = {}
    for spare in subject.study.guesses.spare:
        if spare.role == "coder" and spare.holder != "column" and holds_labels(spare):
            first.setdefault((spare.file, spare.sheet), spare)
    if not (spares := list(first.values())):
        return
    item = np.concatenate([spare.item for spare in spares])
    label = np.concatenate([labels_of(spare) for spare in spares])
    order = np.flatnonzero((item >= 0) & (label >= 0))
    order = order[np.argsort(item[order], kind="stable")]
    item, label = item[order], label[order]
    nth = np.arange(len(item)) - np.searchsorted(item, item)
    raters = tuple(Rater(str(n)) for n in range(nth.max(initial=0) + 1))
    otherwise = alpha_of(replace(subject.coders, item=item, rater=nth, label=label, raters=raters))
    if otherwise is not None and otherwise < 1:
        spare = spares[0]
        yield UnusedLabels(
            **spare.naming,
            used=spare.used,
            role="coder",
            value=subject.alpha,
            otherwise=otherwise,
        )


def unused_coder(subject: Subject) -> Iterator[Notice]:
    """An unused column goes with the coders' labels as another coder's would."""
    table, scheme, positions = subject.table, subject.scheme, subject.positions
    spares = _beside_coders(subject)
    if not spares or table.shape[1] < 2:
        return
    everyone = range(table.shape[1])
    within = signs.mean_relation(subject.related, everyone, everyone)
    for spare in spares:
        codes = subject.sampled(spare.item, spare.codes)[:, 0]
        spelt, labels = holds_labels(spare), spare.labels
        if not spelt:
            common = np.bincount(codes[codes >= 0]) > 0.02 * (codes >= 0).sum()
            if not 1 < common.sum() <= len(np.unique(table[table >= 0])) <= 100:
                continue
            labels = signs.one_to_one(codes, table, len(spare.values))
        column = np.append(labels, MISSING)[codes]
        found = [signs.relation(column, coder, positions if spelt else None) for coder in table.T]
        across = np.nanmean(found) if not np.isnan(found).all() else np.nan
        noise = 1 / np.sqrt(max(1, (column >= 0).sum()))
        if not across > max(0.55 * np.nan_to_num(within), (1.8 if spelt else 2.2) * noise):
            continue
        if _is_made_from(column, table, subject):
            continue
        columns = [subject.coders.column(i) for i in everyone]
        yield UnusedCoder(
            **spare.naming,
            coders=subject.everyone,
            **aliases(spare, labels, subject),
            value=subject.alpha,
            otherwise=alpha_of_columns([*columns, by_item(spare, len(columns[0]), labels)], scheme),
        )


def other_unit(subject: Subject) -> Iterator[Notice]:
    """An unused column of numbers goes with the ratings as a coder's would, on another scale."""
    if not subject.scheme.numeric or subject.table.shape[1] < 2:
        return
    ratings = np.append(subject.numbers, np.nan)[subject.table]
    for spare in _beside_coders(subject):
        numbers = np.array([*map(number, spare.values), None], dtype=float)
        whole = np.column_stack([ratings, numbers[subject.sampled(spare.item, spare.codes)]])
        whole = whole[~np.isnan(whole).any(axis=1)]
        # In a sorted table, the running number rises with the ratings.
        if len(whole) < 30 or not whole.std(axis=0).all() or (np.diff(whole[:, -1]) >= 0).all():
            continue
        related, spread = np.corrcoef(whole.T), whole.std(axis=0)
        within = related[:-1, :-1][np.triu_indices(len(related) - 1, 1)].mean()
        across = related[-1, :-1]
        # The coders' columns explain all of their own sum or mean.
        explained = across @ np.linalg.pinv(related[:-1, :-1]) @ across
        if across.mean() > max(0.75, 0.95 * within) and 1 - explained > (1 - within) / 2:
            yield OtherUnit(
                **spare.naming,
                coders=subject.everyone,
                ratio=float(spread[-1] / spread[:-1].mean()),
            )


def _beside_coders(subject: Subject) -> list[SpareColumn]:
    return [s for s in subject.study.guesses.spare if (s.role, s.holder) == ("coder", "column")]


def _is_made_from(column: Ints, table: Ints, subject: Subject) -> bool:
    """Whether it is the coders' consensus, or a flag, and so rightly unused."""
    whole = np.column_stack([table, column])
    never_apart = (
        apart[:, -1].sum() <= apart[:, :-1].sum() / table.shape[1] / 8
        for apart in signs.dissents(whole, subject.positions)
        if apart.sum() >= 3
    )
    return (
        bool(signs.are_unanimous(whole).all())
        or any(never_apart)
        or signs.rates_selectively(column, table)
        or signs.follows_from(column, table, None)
    )
