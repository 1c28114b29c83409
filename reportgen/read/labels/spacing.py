"""How far apart labels lie: an ordinal scale's steps, and the distances that a study lists."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from reportgen.model.scheme import MOST_FRACTIONAL_LEVELS, MOST_LEVELS, Scheme
from reportgen.read.content.spelling import fold
from reportgen.read.files.place import quoted, suggestion
from reportgen.read.labels.vocabulary import Vocabulary

_USUAL_STEPS = (Fraction(1, 2), Fraction(1, 4))


def even_steps(values: Collection[float]) -> list[float]:
    """The whole scale of numbers with decimals, such as half points; empty if they show none.

    >>> even_steps([1, 1.5, 3]), even_steps([1, 1.3, 1.7, 2])
    ([1.0, 1.5, 2.0, 2.5, 3.0], [])
    """
    exact = sorted(Fraction(str(value)) for value in values)
    gaps = [high - low for low, high in pairwise(exact) if high > low]
    if not gaps:
        return []
    usual = ((step, MOST_LEVELS) for step in _USUAL_STEPS if all(v % step == 0 for v in exact))
    step, most = next(usual, (min(gaps), MOST_FRACTIONAL_LEVELS))
    size = (exact[-1] - exact[0]) / step + 1
    if size > most or any(gap % step for gap in gaps):
        return []
    return [float(exact[0] + n * step) for n in range(int(size))]


def are_uneven(values: Iterable[float]) -> bool:
    """Whether a short scale has a gap over half as wide again as another, as grades do not."""
    gaps = [high - low for low, high in pairwise(sorted(values))]
    return 0 < len(gaps) < MOST_FRACTIONAL_LEVELS and max(gaps) > 1.5 * min(gaps)


def with_distances(scheme: Scheme, vocabulary: Vocabulary) -> Scheme:
    """The scheme with the pairs of labels that the study file puts nearer than 1."""
    listed, refuse = vocabulary.spec.distances, vocabulary.place.error
    if listed and scheme.level not in ("nominal", "ordinal"):
        raise refuse(
            f'at level {scheme.level}, the labels have their distances already. Remove "distances".'
        )
    by_fold = {fold(label): label for label in scheme.labels}

    def label(name: str) -> str:
        meant = vocabulary.meant(name)
        if meant not in scheme.labels and fold(meant) not in by_fold:
            raise refuse(
                f'"distances" names {quoted(name)}, which is not one of the labels. '
                f'{suggestion(name, scheme.labels)} Declare any unused one under "labels".'
            )
        return meant if meant in scheme.labels else by_fold[fold(meant)]

    found: dict[frozenset[str], tuple[str, str, float]] = {}
    for one, other, distance in listed:
        pair, both = (label(one), label(other)), f"{quoted(one)} and {quoted(other)}"
        if pair[0] == pair[1] or not 0 <= distance <= 1:
            raise refuse(
                f'"distances" puts {both} at {distance:g}. Give two different labels, and a '
                "distance from 0 to 1."
            )
        if found.setdefault(frozenset(pair), (*pair, distance))[2] != distance:
            raise refuse(f'"distances" gives two distances for {both}. Keep one.')
    return replace(scheme, distances=tuple(found.values())) if found else scheme
