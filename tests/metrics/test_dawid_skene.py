"""Dawid and Skene's model, against its equations written out and against known truths."""

import math

import numpy as np
import pytest

from reportgen.metrics.coders.dawid_skene import SMOOTHING, DawidSkene, ItemWeighing
from reportgen.metrics.core.sample import Sample
from reportgen.model.arrays import MISSING
from reportgen.model.ratings import CodedRatings, Rater
from tests.metrics.studies import random_study, scheme_of
from tests.metrics.test_steps import by_hand


def ratings_of(table, labels):
    item, coder = np.nonzero(table != MISSING)
    raters = tuple(Rater(f"R{number}") for number in range(table.shape[1]))
    scheme = scheme_of("nominal", labels)
    return CodedRatings(item, coder, table[item, coder], scheme, raters, len(table))


def test_the_fit_follows_the_equations_in_plain_loops():
    table = random_study(labels=3, raters=4, items=30, missing=0.1).table
    model, labels = DawidSkene.fit(ratings_of(table, 3)), range(3)
    belief = np.array([[np.mean(row[row >= 0] == label) for label in labels] for row in table])
    for _ in range(model.rounds):
        shares = belief.sum(axis=0) + SMOOTHING
        counts = np.array([[belief[c == k].sum(axis=0) for k in labels] for c in table.T])
        chances = (counts + SMOOTHING) / (counts + SMOOTHING).sum(axis=1, keepdims=True)
        for item, row in enumerate(table):
            given = [(coder, label) for coder, label in enumerate(row) if label >= 0]
            joint = [shares[t] * math.prod(chances[c, k, t] for c, k in given) for t in labels]
            belief[item] = np.array(joint) / sum(joint)
    assert model.converged
    assert model.probabilities == pytest.approx(belief)


def test_it_finds_the_coders_accuracies_and_beats_the_vote():
    random, skills = np.random.default_rng(0), [0.95, 0.9, 0.6, 0.55, 0.5]
    true = random.integers(2, size=(3000, 1))
    ratings = ratings_of(np.where(random.random((3000, 5)) < skills, true, 1 - true), 2)
    model = DawidSkene.fit(ratings)
    assert [one.right / one.n for one in model.accuracies()] == pytest.approx(skills, abs=0.04)
    assert np.mean(model.labels() == true.T) > np.mean(ratings.plurality()[0] == true.T) + 0.05


def test_a_tie_an_unrated_item_and_an_unused_label_give_no_gold():
    table = np.array([[0, 0], [1, 1], [0, 1], [1, 0], [-1, -1]])
    model = DawidSkene.fit(ratings_of(table, 3))
    assert model.labels().tolist() == [0, 1, MISSING, MISSING, MISSING]
    assert model.probabilities[:, 2].max() == 0
    assert np.isnan(model.certainty()[4])


def test_the_order_of_items_and_coders_does_not_matter():
    table = random_study(raters=5, missing=0.2).table
    turned = DawidSkene.fit(ratings_of(table[::-1, ::-1], 4))
    assert turned.certainty()[::-1] == pytest.approx(
        DawidSkene.fit(ratings_of(table, 4)).certainty()
    )


@pytest.mark.parametrize("labels", [2, 4])
def test_an_items_steps_give_its_probability(labels):
    model = DawidSkene.fit(ratings_of(random_study(labels=labels, raters=4).table, labels))
    for item in range(20):
        *_, last = ItemWeighing(model, item, str(item)).estimate(Sample.of_size(1)).steps
        assert by_hand(last.equations[-1].numbers) == pytest.approx(model.certainty()[item])
