"""On simulated sheets with made-up headings: traps seldom pass, and honest sheets seldom alarm.

`python -m tests.read.layout.test_traps FIRST_SEED COUNT` prints the counts for other seeds.
"""

import contextlib
import random
import sys
import tempfile
from collections import Counter

import pytest

from reportgen.analysis.doubts import doubts_about
from reportgen.model.errors import InputError
from reportgen.publish.report import compute
from reportgen.read import Options
from tests.read.layout.simulated import (
    HONEST,
    TRAPS,
    Project,
    alpha,
    as_csv,
    as_rows,
    grid_of_related_variables,
)
from tests.read.studies import advice, read, refusal, write


def figures(study, metric):
    """Worked out here from the ratings as they were read."""
    for variable in study.variables:
        ratings = variable.ratings
        spelt = [*ratings.scheme.labels, "invalid", ""]
        columns = {r: [spelt[c] for c in ratings.column(n)] for n, r in enumerate(ratings.raters)}
        by_role = {
            role: [c for r, c in columns.items() if r.role == role]
            for role in ("coder", "gold", "model")
        }
        if metric == "accuracy":
            for replies in by_role["model"]:
                yield sum(map(str.__eq__, replies, by_role["gold"][0])) / len(replies)
        else:
            yield alpha(by_role["coder"])


def outcome(case):
    try:
        study = read(case.files, **case.options)
    except InputError:
        return "refused"
    doubts = [notice for v in study.variables for notice in doubts_about(study, v)]
    if any(notice.severity == "warning" for notice in (*study.notices, *doubts)):
        return "warned"
    found = sorted(figures(study, case.metric))
    return "right" if found == pytest.approx(sorted(case.values)) else "silently wrong"


@pytest.mark.slow
def test_at_most_one_trap_in_25_passes_in_silence():
    found = Counter(outcome(kind(seed)) for seed in range(6) for kind in TRAPS)
    assert 25 * found["silently wrong"] <= found.total(), found


@pytest.mark.slow
def test_at_most_one_honest_sheet_in_25_is_not_simply_read_right():
    found = Counter(outcome(kind(seed)) for seed in range(12) for kind in HONEST)
    assert not found["silently wrong"] and 25 * found["right"] >= 24 * found.total(), found


@pytest.mark.slow
def test_the_first_advice_of_a_refusal_gives_the_right_figures():
    for case in map(grid_of_related_variables, range(8)):
        study = read({}, advice(refusal(case.files))[0])
        assert sorted(figures(study, case.metric)) == pytest.approx(sorted(case.values))


def added_column(project):
    rng, marks = project.rng, project.words(2)
    return rng.choice(
        [
            project.settled(),
            project.draw(),
            project.texts(),
            [project.labels[len(set(row)) > 1] for row in project.rows()],
            [marks[len(set(row)) > 1] for row in project.rows()],
            [row[0] if len(set(row)) == 1 else "" for row in project.rows()],
            rng.choices(marks, k=project.n),
            [str(rng.randint(1, 3)) for _ in range(project.n)],
            [str(rng.randint(0, 500)) for _ in range(project.n)],
            [project.labels[0]] * project.n,
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_an_added_column_changes_no_estimate_or_raises_a_warning(seed):
    project = Project(seed, items=200)
    columns = [(project.word(), project.ids), *project.coders.items()]
    found = []
    for _ in range(2):
        write({"c.csv": as_csv(as_rows(dict(columns))), "study.yml": "annotations: c.csv"})
        found.append(compute(["study.yml"], Options()))
        at = random.Random(seed).randint(1, len(columns))
        columns.insert(at, (project.word(), added_column(project)))
    before, after = ([(e.id, e.value) for e in results.estimates] for results in found)
    assert not found[0].warnings
    assert after == before or found[1].warnings


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:3])
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for kinds in (HONEST, TRAPS):
            total = Counter()
            for kind in kinds:
                found = Counter(outcome(kind(seed)) for seed in range(first, first + count))
                print(f"{kind.__name__:32}", dict(found))
                total += found
            print(f"{'all':32}", dict(total), end="\n\n")
