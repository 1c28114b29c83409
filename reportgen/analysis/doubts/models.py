"""Doubts about a model's replies: the column that they were read from, and the items scored."""

from collections.abc import Iterator
from itertools import permutations, product

import numpy as np

from reportgen.analysis.doubts import signs
from reportgen.analysis.doubts.spare import aliases, by_item, holds_labels
from reportgen.analysis.doubts.subject import Subject
from reportgen.analysis.doubts.witness import FEWEST_ITEMS, witnesses
from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.guesses import GuessedRater
from reportgen.model.notices.base import Notice
from reportgen.model.notices.suspicions import (
    MaybeCopiedGold,
    MaybeTrainedOn,
    UnusedLabels,
)

TELLING_ITEMS = 10
MOST_COLUMNS = 6


def _are_equal(first: Ints, second: Ints) -> bool:
    both = (first >= 0) & (second >= 0)
    return bool(both.sum() >= min(TELLING_ITEMS, len(both)) and (first == second)[both].all())


def unused_replies(subject: Subject) -> Iterator[Notice]:
    """Beside the column taken for a model's, another holds labels that are nobody else's."""
    ratings = subject.variable.ratings
    spares = [s for s in subject.study.guesses.spare if s.role == "model" and s.holder != "column"]
    if not spares:
        return
    reference = subject.reference
    people = [ratings.column(i) for i, r in enumerate(ratings.raters[:50]) if r.role != "model"]
    models = {rater.name: i for i, rater in enumerate(ratings.raters) if rater.role == "model"}
    for spare in (spare for spare in spares if spare.beside[0] in models):
        replies, labels = ratings.column(models[spare.beside[0]]), spare.labels
        is_copy = _are_equal(replies, reference)
        if not holds_labels(spare):
            if not is_copy or not 1 < len(spare.values) <= len(subject.scheme) + 1 <= 100:
                continue
            rows = np.append(reference, MISSING)[spare.item, None]
            labels = signs.one_to_one(spare.codes, rows, len(spare.values))
        column = by_item(spare, ratings.n_items, labels)
        least = 0.15 if labels is spare.labels else 0.3
        related = signs.relation(column, reference, None) > least
        # With a row per model or run, the column has several cells for an item.
        one_row_each = np.bincount(spare.item + 1)[1:].max(initial=0) == 1
        telling = (is_copy and labels is spare.labels) or (related and (is_copy or one_row_each))
        if telling and not any(
            _are_equal(column, known) for known in (replies, reference, *people)
        ):
            yield UnusedLabels(
                **spare.naming,
                used=spare.used,
                role="model",
                value=subject.accuracy(replies),
                otherwise=subject.accuracy(column, replies),
                **({} if labels is spare.labels else aliases(spare, labels, subject)),
            )


def _models_in_columns(subject: Subject) -> dict[int, GuessedRater]:
    return {
        i: guess
        for i, rater in enumerate(subject.variable.ratings.raters)
        if (guess := subject.guessed(rater.name, "model")) and rater.role == "model"
        if guess.holder == "column"
    }


def _beside(guessed: dict[int, GuessedRater], odd: list[int]) -> list[int]:
    """The other models of the first odd one's table."""
    place = guessed[odd[0]].file, guessed[odd[0]].sheet
    return [
        i for i, guess in guessed.items() if (guess.file, guess.sheet) == place and i not in odd
    ]


def _not_a_model(
    subject: Subject, guessed: dict[int, GuessedRater], odd: list[int], verdict_on: str = ""
) -> Notice:
    guess, others = guessed[odd[0]], _beside(guessed, odd)
    its, theirs = (subject.variable.ratings.column(i) for i in (odd[0], others[0]))
    return MaybeCopiedGold(
        file=guess.file,
        sheet=guess.sheet,
        model=guess.name,
        others=[guessed[i].name for i in others],
        verdict_on=verdict_on,
        constant=_is_constant(its),
        value=subject.accuracy(its),
        otherwise=subject.accuracy(theirs),
    )


def _is_constant(labels: Ints) -> bool:
    given = labels[labels != MISSING]
    return len(given) >= FEWEST_ITEMS and bool((given == given[0]).all())


def setting_among_models(subject: Subject) -> Iterator[Notice]:
    """Of several columns taken for models, one is the same in every row, as a temperature is."""
    guessed = _models_in_columns(subject)
    constant = [i for i in guessed if _is_constant(subject.variable.ratings.column(i))]
    if constant and _beside(guessed, constant):
        yield _not_a_model(subject, guessed, constant)


def gold_among_models(subject: Subject) -> Iterator[Notice]:
    """Of several columns taken for models, one never differs from gold, or has its heading."""
    ratings, guessed = subject.variable.ratings, _models_in_columns(subject)
    copies = [i for i in guessed if _are_equal(ratings.column(i), subject.reference)]
    copies = copies or [i for i, guess in guessed.items() if guess.like == "gold"]
    for i in copies if copies and (subject.reference >= 0).sum() >= TELLING_ITEMS else ():
        if _beside(guessed, [i, *copies]):
            yield _not_a_model(subject, guessed, [i, *copies])


def verdict_among_models(subject: Subject) -> Iterator[Notice]:
    """Of several columns taken for models, one says whether another was right."""
    ratings = subject.variable.ratings
    guessed = dict(list(_models_in_columns(subject).items())[:MOST_COLUMNS])
    columns = {i: ratings.column(i) for i in guessed}
    verdicts = [
        (i, j)
        for i, j in permutations(guessed, 2)
        if j in _beside(guessed, [i])
        if signs.follows_from(columns[i], np.column_stack([columns[j], subject.reference]), None)
    ]
    # With two labels each follows from the other, and the verdict is the one further from gold.
    verdicts.sort(key=lambda pair: signs.relation(columns[pair[0]], subject.reference, None))
    for i, j in verdicts[:1]:
        yield _not_a_model(subject, guessed, [i], verdict_on=guessed[j].name)


def trained_on(subject: Subject) -> Iterator[Notice]:
    """An unused column marks off items as "train", or many on which a model makes no error."""
    spares = [spare for spare in subject.study.guesses.spare if spare.role != "coder"]
    for spare, witness in product(spares, witnesses(subject, "model") if spares else ()):
        if spare.role == "model" and witness.name not in spare.beside:
            continue
        groups = by_item(spare, len(witness.labels), np.arange(len(spare.values)))
        scored = (witness.labels >= 0) & (groups >= 0) & (subject.reference >= 0)
        right = witness.labels == subject.reference
        named = [n for n, value in enumerate(spare.values) if value in ("train", "training")]
        if named and (spare.labels[named] < 0).all():
            seen = scored & np.isin(groups, named)
        elif spare.role == "gold":
            seen = _faultless(np.where(scored, groups, MISSING), right, subject.reference)
        else:
            continue  # a model's own confidence marks off faultless items too
        if seen.any() and (rest := scored & ~seen).any():
            yield MaybeTrainedOn(
                **spare.naming,
                model=witness.name,
                count=int(seen.sum()),
                errors=int((seen & ~right).sum()),
                value=subject.accuracy(witness.labels),
                otherwise=float(right[rest].mean()),
            )


def _faultless(groups: Ints, right: Flags, reference: Ints) -> Flags:
    """The items of large groups without an error, if the others show that this is no luck."""
    scored = groups >= 0
    clean = np.setdiff1d(groups[scored], groups[scored & ~right])
    seen = np.isin(groups, clean[np.bincount(groups[scored])[clean] >= FEWEST_ITEMS])
    if not seen.any() or (rest := scored & ~seen).sum() < FEWEST_ITEMS:
        return seen & False
    # A column may also say whether the model was right, or mark off an easy label.
    telling = seen.sum() - np.bincount(reference[seen]).max()
    return seen & bool(right[rest].any() and right[rest].mean() ** telling < 1e-4)
