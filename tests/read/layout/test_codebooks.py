"""Several variables under made-up headings: in long tables, on tabs, in ragged grids, as ticks."""

from pathlib import Path

import pytest

from reportgen.publish.report import compute
from reportgen.publish.starter import write_study_file
from reportgen.read import Options
from tests.read.layout.simulated import Project, alpha, as_csv, as_rows
from tests.read.layout.test_traps import figures
from tests.read.studies import advice, given, notices, read, refusal, write


def alphas(study):
    found = figures(study, "krippendorff_alpha")
    return dict(zip((variable.name for variable in study.variables), found, strict=True))


def expected(codebook):
    return pytest.approx({name: alpha(list(coders.values())) for name, coders in codebook.items()})


def tabs(project, codebook, long, ids):
    key, who, what = project.words(3)
    if not long:
        return {name: as_rows({key: ids, **coders}) for name, coders in codebook.items()}
    return {
        name: [
            [key, who, what],
            *([i, c, x] for c in coders for i, x in zip(ids, coders[c], strict=True)),
        ]
        for name, coders in codebook.items()
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("long", [False, True])
def test_a_tab_or_a_file_per_variable(seed, long):
    project = Project(seed, items=150)
    codebook = project.codebook()
    tables = tabs(project, codebook, long, [f"s{n}" for n in range(150)])
    files = {f"{name}.csv": as_csv(rows) for name, rows in tables.items()}
    assert alphas(read({"c.xlsx": tables} if seed % 2 else files)) == expected(codebook)


def test_tabs_whose_ids_only_count_the_rows_may_be_batches():
    project = Project(1, items=150)
    codebook = project.codebook()
    files = {"c.xlsx": tabs(project, codebook, False, list(range(1, 151)))}
    variables, batches = (read({}, study) for study in advice(refusal(files)))
    assert alphas(variables) == expected(codebook)
    pooled = [[x for coders in codebook.values() for x in coders[c]] for c in project.coders]
    assert alphas(batches) == {"label": pytest.approx(alpha(pooled))}


def test_tabs_that_agree_with_each_other_may_be_rounds():
    project = Project(2, coders=2, items=150)
    codebook = project.codebook(shared=150)
    files = {"c.xlsx": tabs(project, codebook, False, project.ids)}
    studies = [read({}, study) for study in advice(refusal(files))]
    assert [study.rounds for study in studies if study.rounds] == [tuple(codebook)]
    assert expected(codebook) in [alphas(study) for study in studies]


def test_a_corrected_copy_of_a_table_is_refused_at_the_correction():
    project = Project(3, coders=2, kind="words")
    columns = {"id": project.ids, "coder1": project.coded(), "coder2": project.coded()}
    copy = columns | {"coder2": ["other", *columns["coder2"][1:]]}
    files = {"a.csv": as_csv(as_rows(columns)), "b.csv": as_csv(as_rows(copy))}
    assert 'b.csv, row 2: coder2 gave "other"' in refusal(files)


@pytest.mark.parametrize("heading", ["{variable}_{coder}", "{coder} {variable}"])
def test_a_coder_of_only_one_variable_counts(heading):
    project = Project(4, coders=3, items=150)
    codebook = project.codebook()
    for coders in list(codebook.values())[1:]:
        coders.popitem()
    columns = {
        heading.format(variable=variable, coder=coder): labels
        for variable, coders in codebook.items()
        for coder, labels in coders.items()
    }
    study = read({"c.csv": as_csv(as_rows({"id": project.ids} | columns))})
    assert alphas(study) == expected(codebook)


@pytest.mark.parametrize("long", [False, True])
def test_ticks_beside_another_variable_are_drafted_with_a_meaning_for_blanks(long):
    project = Project(5, coders=2, kind="binary", items=100)
    names, mark = ("hedge", "irony", "tone"), project.labels[0]
    truths = {name: project.draw() for name in names}
    codebook = {v: {c: project.coded(truths[v]) for c in ("Ann", "Bo")} for v in names}
    cells = {
        (v, c): labels if v == "tone" else ["x" * (label == mark) for label in labels]
        for v in names
        for c, labels in codebook[v].items()
    }
    rows = as_rows({"id": project.ids} | {"_".join(key): one for key, one in cells.items()})
    if long:
        rows = [["id", "coder", *names]] + [
            [item, c, *(cells[v, c][n] for v in names)]
            for n, item in enumerate(project.ids)
            for c in ("Ann", "Bo")
        ]
    write({"c.csv": as_csv(rows)})
    write_study_file(["c.csv"], Options(), Path("study.yml"))
    confirmed = Path("study.yml").read_text("utf-8").replace("# blank:", "blank:")
    assert alphas(read({}, confirmed)) == expected(codebook)


def test_coders_who_tick_with_different_marks():
    rows = ["v,x", ",", "v,", ",x", "v,x", ",", ",", "v,x"]
    write({"c.csv": "id,Ann,Bo\n" + "\n".join(f"{n},{row}" for n, row in enumerate(rows))})
    (doubt,) = (n for n in compute(["c.csv"], Options()).warnings if n.code == "maybe-ticks")
    # 6 of 8 agree, and each label has half of the ratings: 1 − (15/16)(2/8)/(1/2).
    assert (doubt.label, doubt.spellings, doubt.otherwise) == ("v", ["x"], pytest.approx(17 / 32))


def test_a_row_per_applied_code_under_any_name_for_the_item():
    rng = Project(6).rng
    applied = {(n, c): rng.sample("abcd", rng.randint(1, 2)) for n in range(40) for c in "AB"}
    rows = [[n, coder, code] for (n, coder), codes in applied.items() for code in codes]
    study = read({"c.csv": as_csv([["excerpt", "coder", "code"], *rows])}, level="set")
    assert given(study)["B"] == " ".join(" + ".join(sorted(applied[n, "B"])) for n in range(40))


@pytest.mark.parametrize(("shared", "warns"), [(1, True), (20, False)])
def test_names_in_two_letter_cases_with_few_items_in_common_are_doubted(shared, warns):
    spans = {"Anna": range(20), "ANNA": range(20 - shared, 40 - shared), "Bo": range(40)}
    rows = [[n, coder, "xy"[n % 2]] for coder, items in spans.items() for n in items]
    study = read({"c.csv": as_csv([["id", "coder", "label"], *rows])})
    assert len(study.raters) == 3 and ("maybe-same-coder" in notices(study)) == warns


def test_the_draft_for_unnamed_ratings_works_with_the_line_that_it_advises():
    write({"c.csv": "item,label\n1,x\n1,y\n2,y\n2,y\n"})
    assert "unnamed: true" in write_study_file(["c.csv"], Options(), Path("study.yml"))[0]
    draft = Path("study.yml").read_text("utf-8")
    study = read({}, draft.replace("file: c.csv", "file: c.csv\n    unnamed: true"))
    assert list(given(study).values()) == ["x y", "y y"]
