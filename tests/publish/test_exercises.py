import re
from fractions import Fraction

import krippendorff
import numpy as np
import pytest
from sklearn import metrics

from reportgen.publish.site.exercises import write_exercises
from reportgen.render.cells import value_of
from reportgen.teach.exercises import exercise_files
from reportgen.teach.problems import draw_problems


def as_printed(problem):
    """A line of label codes per rater, from the table that the student is given."""
    labels = problem.given.labels
    if problem.kind in ("kappa", "macro_f1"):
        counts = np.array([column.cells for column in problem.given.crosstab.columns[1:-1]]).T
        cells = np.repeat(np.arange(counts.size), counts.ravel().astype(int))
        return np.array(np.divmod(cells, len(labels)))
    columns = problem.given.listing.columns[1:]
    return np.array([[labels.index(c) if c else np.nan for c in own.cells] for own in columns])


def solved_elsewhere(problem):
    table = as_printed(problem)
    if problem.kind == "kappa":
        return [metrics.cohen_kappa_score(*table)]
    if problem.kind == "f1":
        return metrics.precision_recall_fscore_support(*table, pos_label=0, average="binary")[:3]
    if problem.kind == "macro_f1":
        return [metrics.f1_score(*table, average=average) for average in ("macro", "micro")]
    return [krippendorff.alpha(table, level_of_measurement="nominal")]


@pytest.mark.parametrize("seed", range(12))
def test_the_answers_follow_from_the_printed_tables_and_are_short_fractions(seed):
    for problem in draw_problems(seed):
        expected = list(solved_elsewhere(problem))
        assert [answer.value for answer in problem.answers] == pytest.approx(expected)
        assert [float(Fraction(v).limit_denominator(60)) for v in expected] == pytest.approx(
            expected, rel=1e-9
        )


def test_a_seed_decides_the_problems():
    def tables(seed):
        return [np.nan_to_num(as_printed(p), nan=-1).tolist() for p in draw_problems(seed)]

    assert tables(3) == tables(3) != tables(4)


def written(seed):
    files = exercise_files("index", seed, solutions=True)
    return "".join(text for name, text in files.items() if name.endswith((".md", ".html")))


def test_each_problem_has_its_solution_folded_away():
    page = written(0)
    folded = [part.split("</details>")[0] for part in page.split("<details")[1:]]
    for problem, solution in zip(draw_problems(0), folded, strict=True):
        assert all(value_of(answer) in solution for answer in problem.answers)
        assert "<math" in solution
        assert "interval" not in solution


@pytest.mark.slow
def test_a_handout_holds_no_answer_in_any_file(tmp_path):
    write_exercises(tmp_path, 0, solutions=True)
    write_exercises(tmp_path, 0, solutions=False)
    own = [p for p in tmp_path.rglob("*") if p.is_file() and "assets" not in p.parts]
    texts = "".join(path.read_text("utf-8", errors="ignore") for path in own)
    assert "Krippendorff’s α" in texts
    assert "Solution" not in texts
    words = re.sub(r"<svg.*?</svg>", "", texts)
    answers = [value_of(answer) for problem in draw_problems(0) for answer in problem.answers]
    assert not [answer for answer in answers if answer in words]


@pytest.mark.slow
@pytest.mark.parametrize(("words", "warned"), [([], True), (["--seed", "3"], False)])
def test_a_handout_whose_solutions_are_public_gets_a_warning(run, words, warned):
    assert ("are on reportgen's own site" in run("exercise", "--handout", *words).stderr) == warned


@pytest.mark.parametrize("seed", range(6))
def test_the_keys_band_is_the_one_in_the_pages_table(seed):
    page = written(seed)
    rows = re.findall(r"(\d\.\d\d) to (\d\.\d\d): ([a-z ]*[a-z])", page)
    keys = re.findall(r"Rounded, that is (\d\.\d\d): ([a-z ]+)", page)
    assert len(keys) == 2
    for value, word in keys:
        assert [band for low, high, band in rows if low <= value <= high] == [word]
