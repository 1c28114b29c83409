"""Faults in the labels themselves: each is named, with the figure that the mended file gives."""

from pathlib import Path

import pytest

from reportgen.publish.report import compute
from reportgen.publish.starter import write_study_file
from reportgen.read import Options
from reportgen.render.wording import message
from tests.analysis.test_doubts import lines, results
from tests.read.layout.simulated import Case, Project, alpha, as_csv, as_rows
from tests.read.studies import advice, given, read, refusal
from tests.read.studies import write as save

pytestmark = pytest.mark.usefixtures("write")
WORDS = ["positive", "negative", "neutral", "mixed"]


def coded(labels=WORDS, coders=2, items=160):
    project = Project(1, coders, "words", items)
    project.labels, project.weights, project.skill = labels, None, 0.85
    project.truth = project.draw()
    return project, [project.coded() for _ in range(coders)]


def sheet(columns, right=None):
    named = dict(zip(["Ute", "Kai", "Ole", "Pia"], columns, strict=False))
    rows = as_rows({"id": range(len(columns[0]))} | named)
    return Case({"c.csv": as_csv(rows)}, [alpha(right or columns)])


def warning(case, code):
    (notice,) = (n for n in results(case).warnings if n.code == code)
    assert "None" not in message(notice)
    return notice


def every(nth, change, labels, first=0):
    return [change(label) if i % nth == first else label for i, label in enumerate(labels)]


@pytest.mark.parametrize(
    "respelt",
    [
        lambda labels: every(9, lambda label: label + "?", labels),
        lambda labels: every(5, lambda label: label.replace("positive", "postive"), labels),
        lambda labels: [label.replace("mixed", "both") for label in labels],
        lambda labels: labels[:90] + [label.replace("mixed", "both") for label in labels[90:]],
    ],
)
def test_another_name_for_a_label_is_merged_by_the_advice(respelt):
    _, (ute, kai) = coded()
    case = sheet([ute, respelt(kai)], [ute, kai])
    notice = warning(case, "maybe-same-label")
    mended = results(case, lines(notice)[0])
    assert mended.get(case.metric).value == pytest.approx(case.values[0]) == notice.otherwise
    assert not mended.warnings


@pytest.mark.parametrize(
    "labels", [["type A", "type B", "type C"], ["adduction", "abduction", "rest"], ["B+", "B", "A"]]
)
def test_labels_that_merely_look_alike_are_not_doubted(labels):
    assert not results(sheet(coded(labels)[1])).warnings


@pytest.mark.parametrize(
    ("labels", "mark"),
    [(WORDS, "k.A."), (WORDS, "not coded"), (list("12345"), "0"), (list("12345"), "6")],
)
@pytest.mark.slow
def test_a_label_that_falls_on_any_item_may_mean_missing(labels, mark):
    _, columns = coded(labels, coders=3)
    marked, empty = (
        [every(7, lambda _, cell=cell: cell, column, n) for n, column in enumerate(columns)]
        for cell in (mark, "")
    )
    case = sheet(marked, empty)
    mended = results(case, lines(warning(case, "maybe-missing-code"))[0])
    assert mended.get(case.metric).value == pytest.approx(case.values[0])


def test_labels_that_slip_a_row_are_found_where_the_slip_begins():
    _, (ute, kai) = coded()
    case = sheet([ute, [*kai[:100], *kai[101:], ""]], [ute, kai])
    notice = warning(case, "maybe-slipped")
    assert (notice.coder, notice.step) == ("Kai", -1) and abs(int(notice.first) - 100) < 6
    assert notice.otherwise == pytest.approx(case.values[0], abs=0.03)


def test_replies_that_slip_a_row_are_found():
    project, (replies, _) = coded()
    case = project.scored({"reply": [*replies[:90], WORDS[0], *replies[90:-1]]}, replies)
    notice = warning(case, "maybe-slipped")
    assert notice.step == 1 and notice.otherwise == pytest.approx(case.values[0], abs=0.03)


def test_a_label_filled_down_to_the_end():
    _, (ute, kai) = coded(["0", "1"])
    done = [*kai[:99], "1"]
    case = sheet([ute, done + ["0"] * 60], [ute, done + [""] * 60])
    notice = warning(case, "maybe-filled-down")
    assert (notice.first, notice.count) == ("100", 60)
    assert notice.otherwise == pytest.approx(case.values[0])


def test_items_sorted_by_their_label_are_no_run():
    project, _ = coded()
    project.truth.sort()
    assert not results(sheet([project.coded(), project.truth])).warnings


def test_rows_sorted_by_one_coders_label_are_no_run():
    _, columns = coded(coders=3, items=400)
    assert not results(
        sheet(list(zip(*sorted(zip(*columns, strict=True), key=lambda row: row[0]), strict=True)))
    ).warnings


def test_a_models_classes_counted_from_zero():
    project, (replies, _) = coded(list("12345"))
    case = project.scored({"reply": [int(reply) - 1 for reply in replies]}, replies)
    notice = warning(case, "maybe-other-codes")
    assert (notice.spellings[:4], notice.labels[:4]) == (list("1234"), list("2345"))


@pytest.mark.parametrize("used", ["2134", "0123", "4321"])
def test_codes_that_are_numbered_otherwise(used):
    project, (ute, kai) = coded(list("1234"))
    recoded = [used[int(label) - 1] for label in kai]
    case = sheet([ute, recoded], [ute, kai])
    notice = warning(case, "maybe-other-codes")
    assert notice.otherwise == pytest.approx(case.values[0])
    assert not results(case, lines(notice)[0]).warnings
    if "0" not in used:
        case = project.scored({"reply": recoded}, kai)
        assert warning(case, "maybe-other-codes").otherwise == pytest.approx(case.values[0])


def test_a_stricter_rater_uses_the_same_codes():
    _, (ute, kai) = coded(list("12345"))
    case = sheet([ute, [str(max(1, int(label) - 1)) for label in kai]])
    assert not results(case, level="interval").warnings


def test_tables_that_agree_by_chance_may_be_wrongly_matched():
    _, (ute, kai) = coded()
    files = {"a.csv": ute, "b.csv": kai[::-1]}
    case = Case({n: as_csv(as_rows({"id": range(160), "x": c})) for n, c in files.items()}, [])
    assert not results(case, lines(warning(case, "maybe-other-items"))[0]).warnings


def test_subtotals_among_the_rows():
    _, columns = coded(["0", "1"])
    summed = [
        [x for at in range(0, 160, 40) for x in (*c[at : at + 40], c[at : at + 40].count("1"))]
        for c in columns
    ]
    case = sheet(summed, columns)
    mended = results(case, lines(warning(case, "maybe-summary-row"))[0])
    assert mended.get(case.metric).value == pytest.approx(case.values[0])


def test_a_doubled_digit_on_a_scale():
    _, (ute, kai) = coded(list("12345"))
    case = sheet([ute, [*kai[:50], "11", *kai[51:]]])
    assert [n.labels for n in results(case, level="interval").warnings] == [["11"]]


def test_rows_pasted_twice_into_a_table_without_ids():
    project, (ute, kai) = coded()
    rows = as_rows({"Satz": project.texts(), "Ute": ute, "Kai": kai})
    notice = warning(Case({"c.csv": as_csv(rows + rows[11:31])}, []), "maybe-pasted-twice")
    assert (notice.count, notice.row, notice.earlier) == (20, 162, 12)


def test_the_agreed_label_with_a_word_for_disputes_is_no_coder():
    _, (ute, kai) = coded()
    case = sheet([ute, kai, [a if a == b else "discuss" for a, b in zip(ute, kai, strict=True)]])
    assert warning(case, "maybe-not-a-coder").otherwise == pytest.approx(alpha([ute, kai]))


def test_a_column_that_says_whether_the_model_was_right():
    project, (replies, _) = coded(["0", "1"])
    right = [int(a == b) for a, b in zip(replies, project.truth, strict=True)]
    case = project.scored({"aus": replies, "stimmt": right}, replies)
    mended = results(case, lines(warning(case, "maybe-copied-gold"))[0])
    assert mended.get("accuracy").value == pytest.approx(case.values[0])


def test_gold_withheld_as_minus_one():
    project, (replies, _) = coded(list("012"))
    project.truth = every(5, lambda _: "-1", project.truth)
    case = project.scored({"reply": replies}, replies)
    mended = results(case, lines(warning(case, "maybe-missing-code"))[0])
    assert mended.get("accuracy").value == pytest.approx(case.values[0] * 5 / 4)


def test_init_leaves_a_doubted_codebook_open_to_doubt():
    _, (ute, kai) = coded()
    _, (one, two) = coded(list("xyz"))
    final = [[min(pair) for pair in zip(*c, strict=True)] for c in ((ute, kai), (one, two))]
    names = [f"{variable}_{who}" for variable in ("ton", "art") for who in ("Ute", "Kai", "Ende")]
    columns = [ute, kai, final[0], one, two, final[1]]
    save({"c.csv": as_csv(as_rows(dict(zip(names, columns, strict=True))))})
    write_study_file(["c.csv"], Options(), Path("study.yml"))
    assert {n.code for n in compute(["study.yml"], Options()).warnings} == {"maybe-not-a-coder"}


def test_a_row_per_rating_with_a_second_coder_on_a_fifth():
    _, (ute, kai) = coded()
    rows = [[f"s{i}", "Ute", x] for i, x in enumerate(ute)]
    rows += [[f"s{i}", "Kai", x] for i, x in enumerate(kai[:32])]
    for key in ("Beleg", "id"):
        study = read({"c.csv": as_csv([[key, "wer", "Urteil"], *rows])})
        assert given(study) == {"Ute": " ".join(ute), "Kai": " ".join(kai[:32] + ["."] * 128)}


def test_two_columns_that_number_the_rows_are_no_raters():
    _, (ute, kai) = coded(["ja", "nein"])
    numbers = {"Kind": [i // 10 for i in range(160)], "Zug": [i % 10 for i in range(160)]}
    study = read({"c.csv": as_csv(as_rows(numbers | {"Ute": ute, "Kai": kai}))})
    assert list(given(study)) == ["Ute", "Kai"]


def test_sparse_numbers_are_a_key_under_any_name():
    _, (ute, kai) = coded()
    ids = [1000 + 37 * i for i in range(160)]
    tables = {"a.csv": {"x": ute, "nr": ids}, "b.csv": {"x": kai[::-1], "Nummer": ids[::-1]}}
    study = read({name: as_csv(as_rows(table)) for name, table in tables.items()})
    assert given(study) == {"a": " ".join(ute), "b": " ".join(kai)}


def test_the_first_advice_leaves_out_a_column_that_came_with_the_data():
    project, columns = coded()
    tables = ({"id": project.ids, "Quelle": project.truth, "Kat": c} for c in columns)
    files = {f"{name}.csv": as_csv(as_rows(t)) for name, t in zip("ab", tables, strict=True)}
    study = read({}, advice(refusal(files))[0])
    assert list(given(study).values()) == [" ".join(column) for column in columns]


def test_two_labels_that_are_confused_with_each_other_are_no_gaps():
    project, columns = coded()
    pair = WORDS[2:]
    blurred = [[project.rng.choice(pair) if x in pair else x for x in c] for c in columns]
    assert not results(sheet(blurred)).warnings


def test_a_note_of_numbers_is_a_mark():
    _, columns = coded(list("12345"))
    tables = ({"Nr": range(160), "Note": column} for column in columns)
    study = read({f"{n}.csv": as_csv(as_rows(t)) for n, t in zip("ab", tables, strict=True)})
    assert list(given(study).values()) == [" ".join(column) for column in columns]


def test_two_who_share_a_slip_do_not_put_ten_in_doubt():
    truth = ["y"] * 2 + ["x"] * 22
    columns = {f"c{n}": ["x", "x", "y", *truth[3:]] if n < 2 else truth[:] for n in range(12)}
    for n in range(2, 12):
        columns[f"c{n}"][n + 5] = "y"
    case = Case({"c.csv": as_csv(as_rows({"id": range(24)} | columns))}, [])
    assert all(len(notice.coders) <= 2 for notice in results(case).warnings)
