import numpy as np

from reportgen.model.arrays import MISSING
from reportgen.model.ratings import CodedRatings, Rater
from reportgen.model.scheme import Scheme

THREE = (Rater("A"), Rater("B"), Rater("C"))


def ratings(rows, raters=THREE, level="nominal"):
    table = np.array(rows)
    item, rater = np.nonzero(table != MISSING)
    return CodedRatings(
        item, rater, table[item, rater], Scheme(tuple("vwxyz"), level), raters, len(rows)
    )


def test_a_tie_has_no_plurality_and_a_lone_rating_has():
    rows = [[1, 1, 1], [0, 2, 2], [0, 1, -1], [-1, 3, -1], [-1, -1, -1]]
    winner, unanimous = ratings(rows).plurality()
    assert winner.tolist() == [1, 2, MISSING, 3, MISSING]
    assert unanimous.tolist() == [True, False, False, True, False]


def test_each_item_keeps_its_latest_round():
    raters = (Rater("A", round="pilot"), Rater("B", round="pilot"), Rater("A", round="main"))
    latest = ratings([[0, 1, -1], [0, 1, 2]], raters).latest(["pilot", "main"])
    assert latest.raters == THREE[:2]
    assert [latest.column(rater).tolist() for rater in (0, 1)] == [[0, 2], [1, MISSING]]


def test_narrowing_keeps_the_levels_between_those_used():
    assert ratings([[1, 3, 5]]).narrowed().scheme.labels == ("w", "y")
    ordinal = ratings([[1, 3, 5]], level="ordinal").narrowed()
    assert ordinal.scheme.labels == ("w", "x", "y")
    assert ordinal.label.tolist() == [0, 2, ordinal.scheme.invalid]
