"""Doubts about labels that behave like gaps: they say nothing of the item."""

from collections.abc import Iterator

import numpy as np

from reportgen.analysis.doubts import signs
from reportgen.analysis.doubts.labels import missing_code
from reportgen.analysis.doubts.subject import Subject, alpha_of
from reportgen.model.arrays import MISSING, Ints
from reportgen.model.notices.base import Notice
from reportgen.model.notices.suspicions import MaybeMissing, MaybeMissingCode

MOST_LABELS = 120
MOST_CODERS = 12


def idle_label(subject: Subject) -> Iterator[Notice]:
    """Without one odd label the coders all agree well, and it falls on any kind of item."""
    scheme, table = subject.scheme, subject.table
    if scheme.declared or scheme.level == "set" or not 2 < len(scheme) <= MOST_LABELS:
        return
    noted = any(isinstance(notice, MaybeMissing) for notice in subject.study.notices)
    if not 1 < table.shape[1] <= MOST_CODERS or noted or any(missing_code(subject)):
        return
    for label, needed in _odd_labels(subject).items():
        rest = np.where(table == label, MISSING, table)
        is_idle = _shortfall(table, label, len(scheme)) > needed or _is_no_extreme(subject, label)
        if is_idle and _all_agree(subject, rest):
            coders = subject.coders
            yield MaybeMissingCode(
                labels=[scheme.labels[label]],
                count=int((coders.label == label).sum()),
                idle=True,
                value=subject.alpha,
                otherwise=alpha_of(coders.where(coders.label != label)),
            )
            return


def _odd_labels(subject: Subject) -> dict[int, float]:
    """A lowest number of 0 or less, a mark, a shorthand or a common word, by the proof it needs."""
    labels, numbers, table = subject.scheme.labels, subject.numbers, subject.table
    if not np.isnan(numbers).any():
        return {int(numbers.argmin()): 3} if numbers.min() <= 0 else {}
    counts = np.bincount(table[table >= 0], minlength=len(labels))
    letters = np.array([sum(map(str.isalpha, label)) for label in labels])
    short = 2 * letters <= np.median(letters)
    odd = np.flatnonzero((short | (counts > 0.2 * counts.sum())) & (counts > 0)).tolist()
    return {label: 3 if short[label] else 5 for label in odd}


def _shortfall(table: Ints, label: int, size: int) -> float:
    """If coders agree on it by chance alone, by how many standard errors less than on the rest."""
    together = signs.coincidences(table, size)
    rest = np.delete(np.delete(together, label, axis=0), label, axis=1)
    if not together[label].any() or not rest.any():
        return 0
    chance = together[label].sum() / together.sum()
    rest_chance = ((rest.sum(axis=0) / rest.sum()) ** 2).sum()
    kappa = (np.trace(rest) / rest.sum() - rest_chance) / max(1 - rest_chance, 1e-9)
    agreed, lead = together[label, label] / together[label].sum(), kappa * (1 - chance)
    if lead <= 0 or agreed >= chance + 0.25 * lead:
        return 0
    usual = min(chance + lead, 0.95)
    return float((usual - agreed) / np.sqrt(2 * usual * (1 - usual) / together[label].sum()))


def _is_no_extreme(subject: Subject, label: int) -> bool:
    """Whether the others rate higher beside the lowest number than beside the next ones."""
    if (positions := subject.positions) is None or positions.argmin() != label:
        return False
    together = signs.coincidences(subject.table, len(positions))
    order = np.argsort(positions)[1:]
    below = np.cumsum(together[order].sum(axis=1))
    beside = together[label], together[order[: 1 + (below < below[-1] / 5).sum()]].sum(axis=0)
    if min(counts.sum() for counts in beside) < 3:
        return False
    means = [np.average(positions, weights=counts) for counts in beside]
    spread = np.sqrt(np.cov(positions, aweights=beside[1], ddof=0))
    noise = spread * np.sqrt(sum(1 / counts.sum() for counts in beside))
    return bool(means[0] - means[1] > max(3.5 * noise, 0.7 * spread))


def _all_agree(subject: Subject, table: Ints) -> bool:
    related, everyone = signs.relations(table, subject.positions), range(table.shape[1])
    each = np.array([signs.mean_relation(related, [i], everyone) for i in everyone])
    return bool((each > 0.3).any() and not (each < 0.2).any())


def withheld_gold(subject: Subject) -> Iterator[Notice]:
    """Data sets mark items without a label by a negative number, which no model then gives."""
    scheme, ratings, numbers = subject.scheme, subject.variable.ratings, subject.numbers
    if scheme.declared or scheme.level != "nominal" or not subject.study.models:
        return
    gold, replies = ratings.in_role("gold").label, ratings.in_role("model").label
    never = np.setdiff1d(gold, replies)
    if len(never) != 1 or len(scheme) < 3 or len(replies) < 30 or any(missing_code(subject)):
        return
    if numbers[never[0]] < 0 <= np.delete(numbers, never).min():
        scale = np.delete(numbers, never)
        yield MaybeMissingCode(
            labels=[scheme.labels[never[0]]],
            count=int((gold == never[0]).sum()),
            low=float(scale.min()),
            high=float(scale.max()),
        )
