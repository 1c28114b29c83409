"""What must leave a value alone, for every registered metric."""

from dataclasses import replace

import numpy as np
import pytest

from reportgen.metrics import registry
from reportgen.model.settings import IntervalSettings
from tests.metrics.studies import (
    Study,
    every_calculation,
    of_a_benchmark,
    of_a_model,
    of_coders,
    random_study,
    scheme_of,
    values,
)
from tests.metrics.test_steps import assert_intervals_hold

STUDIES = {
    f"{level}, {raters} coders": random_study(level, 5, raters, missing=0.15, seed=raters)
    for level in ("nominal", "ordinal", "interval", "ratio", "set")
    for raters in (2, 4)
}
each_study = pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)


def calculations(study):
    return of_coders(study) + of_a_model(study)


def assert_same(first, second):
    assert [title for title, _ in first] == [title for title, _ in second]
    for (title, one), (_, other) in zip(first, second, strict=True):
        # Its sign says who rates higher.
        sign = abs if title == "Mean difference" else float
        assert sign(one) == pytest.approx(sign(other)), title


def test_the_studies_reach_every_registered_metric():
    reached = {metric for study in STUDIES.values() for metric, _ in calculations(study)}
    assert reached >= {*registry.offered("coders"), *registry.offered("model")}
    assert reached >= set(registry.offered("model by label"))


@each_study
def test_item_order(study):
    shuffled = study.but(table=np.random.default_rng(1).permutation(study.table))
    assert values(calculations(shuffled)) == values(calculations(study))


@pytest.mark.parametrize(("method", "groups"), [("auto", 0), ("auto", 7), ("percentile", 7)])
def test_item_order_and_the_numbering_of_groups_leave_intervals_alone(method, groups):
    def bounds(study):
        settings = IntervalSettings(method, resamples=100)
        found = [m.estimate(data, settings=settings).interval for m, data in calculations(study)]
        return [bound for interval in found for bound in (interval.low, interval.high)]

    study = random_study("ordinal", raters=3, missing=0.1, groups=groups)
    backwards = study.but(
        table=study.table[::-1], groups=9 - study.groups[::-1] if groups else None
    )
    assert bounds(backwards) == pytest.approx(bounds(study))


@each_study
def test_coder_order(study):
    assert_same(values(of_coders(study.but(table=study.table[:, ::-1]))), values(of_coders(study)))


@each_study
def test_label_renaming(study):
    """Labels take other codes; an ordinal scale can only be turned round."""
    scheme, last = study.scheme, len(study.scheme) - 1
    turned = replace(scheme, labels=scheme.labels[::-1], members=scheme.members[::-1])
    renamed = study.but(table=np.where(study.table < 0, -1, last - study.table), scheme=turned)

    def overall(study):
        return values((m, data) for m, data in calculations(study) if data.scheme is study.scheme)

    assert_same(overall(renamed), overall(study))


@each_study
def test_items_with_a_single_rating(study):
    lone = np.full((3, study.table.shape[1]), -1)
    lone[:2, 0] = 1
    more = study.but(table=np.vstack([lone, study.table]))
    assert_same(values(calculations(more)), values(calculations(study)))


@each_study
def test_duplicating_every_item(study):
    doubled = study.but(table=np.tile(study.table, (2, 1)))
    for (metric, once), (_, twice) in zip(calculations(study), calculations(doubled), strict=True):
        before, after = metric.estimate(once), metric.estimate(twice)
        expected, tolerance = before.value, 1e-9
        if metric.kind.family.name == "alpha":
            # D_e divides by n(n − 1), so 1 − α grows by (2n − 1) / (2n − 2).
            n = once.count @ once.sizes
            expected = 1 - (1 - before.value) * (2 * n - 1) / (2 * n - 2)
        elif metric.kind.name.startswith("icc"):
            tolerance = 1 / before.n
        assert (after.n, after.value) == (2 * before.n, pytest.approx(expected, abs=tolerance))


@pytest.mark.parametrize("level", ["nominal", "interval"])
def test_the_benchmark_ignores_the_order_of_coders_and_of_runs(level):
    study = random_study(level, raters=5, items=80, missing=0.1)
    swapped = study.but(table=study.table[:, [2, 0, 1, 4, 3]])
    assert_same(values(of_a_benchmark(swapped, 2)), values(of_a_benchmark(study, 2)))


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.slow
def test_every_estimate_and_bound_lies_within_its_range(seed):
    """A few items rated at random, with gaps, are where formulas leave their usual range."""
    random = np.random.default_rng(seed)
    labels, level = random.integers(2, 6), ("nominal", "ordinal", "interval")[seed % 3]
    table = random.integers(-(seed % 2), labels, (random.integers(2, 9), random.integers(2, 5)))
    assert_intervals_hold(every_calculation(Study(table, scheme_of(level, labels))), seed)
