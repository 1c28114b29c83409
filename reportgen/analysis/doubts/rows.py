"""Doubts about a stretch of one rater's rows: labels that slipped, or were filled in."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.doubts import signs
from reportgen.analysis.doubts.subject import Subject, alpha_of_columns
from reportgen.analysis.doubts.witness import Witness, witnesses
from reportgen.model.arrays import MISSING, Floats, Ints
from reportgen.model.notices.base import Notice
from reportgen.model.notices.matching import MisalignedItems
from reportgen.model.notices.suspect_labels import MaybeFilledDown
from reportgen.model.notices.suspicions import MaybeOddStretch, MaybeSlipped

SHORTEST_RUN = 20


@dataclass(frozen=True)
class SlippedStretch:
    """The labels meant for the items from `start` to `stop` stand a `step` further down."""

    gain: int
    step: int
    start: int
    stop: int


def slipped(subject: Subject) -> Iterator[Notice]:
    """From some row on, a rater's labels go with the others' in the row above or below."""
    told = any(isinstance(notice, MisalignedItems) for notice in subject.study.notices)
    for role in ("coder",) if told else ("coder", "model"):
        found = [
            (slip, witness)
            for witness in witnesses(subject, role)
            for step in (-1, 1, -2, 2)
            if (slip := _slip(witness, step))
        ]
        if not found:
            continue
        # Beside a coder who slipped, every other seems to have slipped too.
        most = max(slip.gain for slip, _ in found)
        slip, witness = next(pair for pair in found if pair[0].gain > 0.9 * most)
        labels = witness.labels.copy()
        labels[slip.start : slip.stop] = _moved(labels, slip.step)[slip.start : slip.stop]
        ids = subject.study.items.ids
        yield MaybeSlipped(
            **witness.naming,
            first=str(ids[slip.start]),
            last=str(ids[slip.stop - 1]),
            step=slip.step,
            value=witness.figure(witness.labels),
            otherwise=witness.figure(labels),
        )


def _moved(labels: Ints, step: int) -> Ints:
    return np.pad(labels, 2, constant_values=MISSING)[2 + step :][: len(labels)]


def _slip(witness: Witness, step: int) -> SlippedStretch | None:
    """The stretch that gains most by the move, if luck is no explanation."""
    moved = _moved(witness.labels, step)
    gains = witness.gains(moved)
    rows = _best_stretch(gains)
    inside, outside = gains[rows], np.delete(gains, rows)
    gain, lead = int(inside.sum()), signs.lead(inside)
    # The better a rater is elsewhere, the shorter the stretch that gives them away.
    odds = ((outside < 0).sum() + 2) / ((outside > 0).sum() + 2)
    is_sure = lead > 4.6 or (lead > 2.8 and gain * np.log(odds) > np.log(len(gains)) + 9)
    # Whoever agrees less than chance would gains by any move.
    fits = is_sure and witness.relation(moved, rows) > 0.3
    return SlippedStretch(gain, step, rows.start, rows.stop) if fits else None


def filled_down(subject: Subject) -> Iterator[Notice]:
    """A coder gives one label for a long run of items, on which the others go on as before."""
    for witness in witnesses(subject, "coder"):
        rows = np.flatnonzero((witness.labels >= 0) & (witness.others >= 0).any(axis=1))
        runs = np.split(rows, np.flatnonzero(np.diff(witness.labels[rows])) + 1)
        run = max(runs, key=len)
        is_sorted = len(runs) == len(np.unique(witness.labels[rows]))
        if is_sorted or min(len(run), len(rows) - len(run)) < SHORTEST_RUN:
            continue
        label, rest = witness.labels[run[0]], np.setdiff1d(rows, run)
        theirs = witness.others[run]
        unsupported = int((theirs != label).all(axis=1).sum())
        # How often, elsewhere, this coder gives the label where nobody else does.
        lone = witness.labels[rest][(witness.others[rest] != label).all(axis=1)] == label
        rate = (lone.sum() + 2) / (len(lone) + 4)
        is_sure = min(unsupported, len(lone)) >= 10 and unsupported * np.log(rate) < -18
        if is_sure and witness.relation(witness.labels, rest) > 0.3:
            labels, ids = witness.labels.copy(), subject.study.items.ids
            labels[run] = MISSING
            yield MaybeFilledDown(
                coder=witness.name,
                label=subject.scheme.labels[label],
                count=len(run),
                first=str(ids[run[0]]),
                last=str(ids[run[-1]]),
                value=subject.alpha,
                otherwise=witness.figure(labels),
            )
            return


def odd_stretch(subject: Subject) -> Iterator[Notice]:
    """For a run of items, two coders agree always or only by chance, and elsewhere as usual."""
    for witness in witnesses(subject, "coder"):
        for theirs in witness.others.T if subject.guessed(witness.name) else ():
            rows = np.flatnonzero((witness.labels >= 0) & (theirs >= 0))
            pair = witness.labels[rows], theirs[rows]
            if len(rows) > 2 * SHORTEST_RUN and (run := _odd_run(*pair, len(subject.names))):
                labels, ids = witness.labels.copy(), subject.study.items.ids
                labels[rows[run]] = MISSING
                yield MaybeOddStretch(
                    coder=witness.name,
                    agreeing=bool((pair[0] == pair[1])[run].all()),
                    count=len(rows[run]),
                    first=str(ids[rows[run][0]]),
                    last=str(ids[rows[run][-1]]),
                    everyone=subject.everyone,
                    value=subject.alpha,
                    otherwise=witness.figure(labels),
                )
                return


def unanimous_stretch(subject: Subject) -> Iterator[Notice]:
    """Three or more coders never differ for a run of items, which no two of them would show."""
    witness = next(witnesses(subject, "coder"), None)
    if not witness or len(subject.names) < 3 or not subject.guessed(witness.name):
        return
    table = np.column_stack([witness.labels, witness.others])
    rows = np.flatnonzero((table >= 0).all(axis=1))
    same = signs.are_unanimous(table[rows])
    run = _best_stretch(np.where(same, 1, -len(same)))
    length, rest = run.stop - run.start, np.delete(same, run)
    # Sorted rows bring one label together, or all the disagreements.
    turns = np.count_nonzero(np.diff(witness.labels[rows[run]]))
    if min(length, len(rest)) < SHORTEST_RUN or rest.mean() < 0.1:
        return
    usual = (rest.sum() + 2) / (len(rest) + 4)
    if -min(length, 2 * turns) * np.log(usual) > np.log(len(same)) + 10:
        ids, others = subject.study.items.ids, np.delete(table, rows[run], axis=0)
        yield MaybeOddStretch(
            coder=witness.name,
            agreeing=True,
            unanimous=True,
            count=length,
            first=str(ids[rows[run][0]]),
            last=str(ids[rows[run][-1]]),
            everyone=subject.everyone,
            value=subject.alpha,
            otherwise=alpha_of_columns(list(others.T), subject.scheme),
        )


def _odd_run(ours: Ints, theirs: Ints, coders: int) -> slice | None:
    same = ours == theirs
    chance = ((np.bincount(np.append(ours, theirs)) / len(ours) / 2) ** 2).sum()
    low = _best_stretch((chance + same.mean()) / 2 - same)
    whole = _best_stretch(np.where(same, 1, -len(same)))
    # A run could begin at any row, and between any two coders.
    needed = np.log(len(same) * coders * (coders - 1) / 2) + 10
    if same[low].sum() <= chance * len(same[low]) and _surprise(low, ours, theirs, 0.4) > needed:
        return low
    return whole if _surprise(whole, ours, theirs, 0.15) > needed else None


def _surprise(run: slice, ours: Ints, theirs: Ints, least_elsewhere: float) -> float:
    """The log odds against this run at the other rows' rate of agreement, if their κ is telling."""
    same, rest = (ours == theirs)[run], (np.delete(ours, run), np.delete(theirs, run))
    # Sorted rows bring one label together, or all the disagreements.
    turns = min(int(np.count_nonzero(np.diff(labels[run]))) for labels in (ours, theirs))
    elsewhere = signs.relation(*rest, None)
    if min(len(same), len(rest[0])) < SHORTEST_RUN or not least_elsewhere < elsewhere < 1:
        return 0
    usual = ((rest[0] == rest[1]).sum() + 2) / (len(rest[0]) + 4)
    shares = ((same.mean(), usual), (1 - same.mean(), 1 - usual))
    per_row = sum(seen * np.log(seen / expected) for seen, expected in shares if seen)
    return float(min(len(same), 2 * turns) * per_row)


def _best_stretch(gains: Ints | Floats) -> slice:
    """The rows on end with the greatest sum."""
    totals = np.append(0, np.cumsum(gains))
    stop = int((totals - np.minimum.accumulate(totals)).argmax())
    return slice(int(totals[: stop + 1].argmin()), stop)
