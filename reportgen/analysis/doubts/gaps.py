"""Doubts about labels that behave like gaps: they say nothing of the item."""

from collections.abc import Iterator

import numpy as np

from reportgen.analysis.doubts import signs
from reportgen.analysis.doubts.labels import as_missing, missing_code
from reportgen.analysis.doubts.subject import Subject
from reportgen.model.arrays import MISSING, Floats, Ints
from reportgen.model.notices.base import Notice
from reportgen.model.notices.suspect_labels import GoldOnlyLabel, MaybeMissing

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
    # Each coder may have a mark of their own for the items that were not theirs.
    words = range(len(scheme)) if subject.positions is None else ()
    marks = [label for label in words if _is_one_coders(table, label)]
    if len(marks) > 1 and _all_agree(subject, np.where(np.isin(table, marks), MISSING, table)):
        yield as_missing(subject, marks, idle=True)
        return
    together = signs.coincidences(table, len(scheme))
    for label, needed in _suspects(subject).items():
        is_idle = not _is_confused(together, label) and (
            _shortfall(together, label) > needed or _is_no_extreme(subject, together, label)
        )
        is_idle |= label in marks
        if is_idle and _all_agree(subject, np.where(table == label, MISSING, table)):
            if _marks_disputes(table):
                return
            yield as_missing(subject, [label], idle=True)
            return


def _suspects(subject: Subject) -> dict[int, float]:
    """The labels that could be gaps, with the proof needed. A zero or a shorthand needs least."""
    labels, numbers = subject.scheme.labels, subject.numbers
    if not np.isnan(numbers).any():
        return {int(numbers.argmin()): 3 if numbers.min() <= 0 else 5, int(numbers.argmax()): 5}
    letters = np.array([sum(map(str.isalpha, label)) for label in labels])
    return dict(enumerate(np.where(2 * letters <= np.median(letters), 3, 4.5).tolist()))


def _is_confused(together: Floats, label: int) -> bool:
    """Whether it mostly stands beside one other label, and so does say something of the item."""
    beside, everywhere = (np.delete(x, label) for x in (together[label], together.sum(axis=0)))
    count = max(1.0, beside.sum())
    rest = everywhere - beside
    return bool((beside / count - rest / max(1.0, rest.sum())).max() > 0.1 + count**-0.5)


def _shortfall(together: Floats, label: int) -> float:
    """If coders agree on it by chance alone, by how many standard errors less than on the rest."""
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


def _is_one_coders(table: Ints, label: int) -> bool:
    """Whether one coder alone gives it, more often than luck would have it."""
    paired = table[signs.are_paired(table)]
    uses, rated = (paired == label).sum(axis=0), (paired >= 0).sum(axis=0)
    share = rated[uses.argmax()] / max(1, rated.sum())
    return bool(uses.max() == uses.sum() and share ** uses.sum() < 0.005 * share)


def _is_no_extreme(subject: Subject, together: Floats, label: int) -> bool:
    """Whether ratings beside an end of the scale are less extreme than beside the next steps."""
    if (positions := subject.positions) is None:
        return False
    positions = -positions if positions.argmax() == label else positions
    order = np.argsort(positions)[1:]
    below = np.cumsum(together[order].sum(axis=1))
    beside = together[label], together[order[: 1 + (below < below[-1] / 5).sum()]].sum(axis=0)
    if label in order or min(counts.sum() for counts in beside) < 5:
        return False
    means = [np.average(positions, weights=counts) for counts in beside]
    variances = [np.cov(positions, aweights=counts, ddof=0) for counts in beside]
    noise = np.sqrt(np.mean(variances) * sum(1 / counts.sum() for counts in beside))
    return bool(means[0] - means[1] > max(3.2 * noise, 0.5 * np.sqrt(variances[1])))


def _marks_disputes(table: Ints) -> bool:
    """Whether a column is made from the others, so that the doubt is about it and not a label."""
    splits = ((table[:, i], np.delete(table, i, axis=1)) for i in range(table.shape[1]))
    return any(signs.follows_from(column, others, None) for column, others in splits)


def _all_agree(subject: Subject, table: Ints) -> bool:
    related, everyone = signs.relations(table, subject.positions), range(table.shape[1])
    each = np.array([signs.mean_relation(related, [i], everyone) for i in everyone])
    return bool((each > 0.3).any() and not (each < 0.2).any())


def withheld_gold(subject: Subject) -> Iterator[Notice]:
    """Data sets mark items without a label by a negative number or a word, which no model gives."""
    scheme, ratings, numbers = subject.scheme, subject.variable.ratings, subject.numbers
    if scheme.declared or scheme.level != "nominal" or not subject.study.models:
        return
    gold, replies = ratings.in_role("gold"), ratings.in_role("model")
    never = np.setdiff1d(gold.label, replies.label)
    if len(never) != 1 or len(scheme) < 3 or len(replies) < 30 or any(missing_code(subject)):
        return
    if numbers[never[0]] < 0 <= np.delete(numbers, never).min():
        yield as_missing(subject, [never[0]])
    elif not len(ratings.in_role("coder")):
        # A model may miss a rare class, or several, but hardly one common class alone.
        asked = (replies.per_item() > 0)[gold.item]
        if (gold.label[asked] == never[0]).sum() >= max(10, 0.05 * asked.sum()):
            yield GoldOnlyLabel(labels=[scheme.labels[never[0]]], beside_models=True)
