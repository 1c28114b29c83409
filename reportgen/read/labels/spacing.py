"""How far apart labels lie: an ordinal scale's steps, and the distances that a study lists."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from reportgen.model.scheme import MOST_FRACTIONAL_LEVELS, MOST_LEVELS, Scheme
from reportgen.read.files.place import quoted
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
    by_pair: dict[frozenset[str], tuple[str, str, float]] = {}
    for one, other, distance in listed:
        first, second = (vocabulary.named(x, scheme.labels, "distances") for x in (one, other))
        pair, both = (first, second), f"{quoted(one)} and {quoted(other)}"
        if first == second or not 0 <= distance <= 1:
            raise refuse(
                f'"distances" puts {both} at {distance:g}. Give two different labels, and a '
                "distance from 0 to 1."
            )
        if by_pair.setdefault(frozenset(pair), (*pair, distance))[2] != distance:
            raise refuse(f'"distances" gives two distances for {both}. Keep one.')
    return replace(scheme, distances=tuple(by_pair.values())) if by_pair else scheme
