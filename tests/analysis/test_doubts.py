"""Each doubt names its cause, gives the figure both ways, and its advice settles it either way."""

import random
import re
import shlex

import pytest

from reportgen.publish.report import compute
from reportgen.publish.starter import write_study_file
from reportgen.read import Options
from reportgen.render.wording import advice, finding, message
from tests.conftest import FEW_DRAWS
from tests.read.layout import simulated
from tests.read.layout.simulated import Case, Project, as_csv, as_rows
from tests.read.studies import write as save

pytestmark = pytest.mark.usefixtures("write")


def results(case, line="", **options):
    """Of the case's files, with a line of advice followed."""
    save(case.files)
    keys, sources = "", {"annotations": list(case.files)}
    if case.options:
        sources = {"gold": ["g.csv"], "predictions": ["m.csv"]}
    if line.startswith("--coders"):
        options["coders"] = tuple(shlex.split(line)[1].split(","))
    elif not line.startswith("columns"):
        keys = line
    for kind, files in sources.items():
        more = f", {line}" * (line.startswith("columns") and kind != "gold")
        keys += f"\n{kind}: [{', '.join(f'{{file: {file}{more}}}' for file in files)}]"
    save({"study.yml": keys})
    return compute(["study.yml"], Options(keys=FEW_DRAWS, **options))


def lines(notice):
    return re.findall(r"“((?:--|\w+: )[^”]*)”", advice(notice))


DOUBTS = [
    (simulated.consensus, "maybe-not-a-coder"),
    (simulated.copy_of_a_coder, "maybe-not-a-coder"),
    (simulated.tie_breaker, "maybe-not-a-coder"),
    (simulated.consensus_sheet, "maybe-not-a-coder"),
    (simulated.flag, "maybe-not-a-coder"),
    (simulated.property_of_the_item, "maybe-not-a-coder"),
    (simulated.missing_code, "maybe-missing-code"),
    (simulated.ticks, "maybe-ticks"),
    (simulated.one_coder_ticks, "maybe-ticks"),
    (simulated.second_pass, "maybe-not-a-coder"),
    (simulated.sheets_keep_the_sources_label, "unused-labels"),
    (simulated.predictions_keep_gold, "unused-labels"),
    (lambda seed: simulated.predictions_keep_gold(seed + 1), "maybe-copied-gold"),
]


@pytest.mark.parametrize(("kind", "code"), DOUBTS)
@pytest.mark.slow
def test_the_advice_gives_the_other_figure_or_confirms_the_first(kind, code):
    case = kind(3)
    (notice,) = (n for n in results(case).warnings if n.code != "constant-coder")
    assert (notice.code, notice.otherwise) == (code, pytest.approx(case.values[0]))
    assert f"{notice.otherwise:.3f}" in finding(notice)
    changing, *confirming = lines(notice)
    changed = results(case, changing)
    assert changed.get(case.metric).value == pytest.approx(case.values[0])
    assert not changed.warnings
    for line in confirming:
        confirmed = results(case, line)
        assert code not in [n.code for n in confirmed.warnings]
        values = [e.value for e in confirmed.estimates if e.kind.name == case.metric]
        assert notice.value in values or pytest.approx(notice.value) in values


def abbreviated(coders):
    project = Project(2, coders=coders, kind="words")
    case, last = project.case({}), list(project.coders)[-1]
    short = dict(zip(project.labels, "pqrstu", strict=False))
    project.coders[last] = [short[label] for label in project.coders[last]]
    case.files["c.csv"] = as_csv(as_rows({"id": project.ids} | project.coders))
    return case, last


def test_a_coder_who_abbreviates_is_missed():
    case, last = abbreviated(3)
    (notice,) = results(case).warnings
    assert (notice.code, notice.column) == ("unused-coder", last)
    assert notice.otherwise == pytest.approx(case.values[0])
    counting, aliases, leaving = lines(notice)
    counted = results(case, aliases, coders=tuple(counting.split()[1].split(",")))
    assert counted.get(case.metric).value == pytest.approx(case.values[0])
    assert not counted.warnings and not results(case, leaving).warnings


def test_a_coder_left_out_for_a_name_is_missed():
    project = Project(2, coders=3, kind="words")
    project.coders = dict(zip(["Ann", "Bo", "final_Cy"], project.coders.values(), strict=True))
    case = project.wide()
    (notice,) = results(case).warnings
    assert results(case, lines(notice)[0]).get(case.metric).value == pytest.approx(case.values[0])


def test_coders_with_no_label_in_common_are_given_aliases():
    case, last = abbreviated(2)
    first = case.files["c.csv"].split(",")[1]
    (notice,) = results(case, coders=(first, last)).warnings
    followed = results(case, lines(notice)[0], coders=(first, last))
    assert followed.get(case.metric).value == pytest.approx(case.values[0]) == notice.otherwise


def test_blocks_of_columns_may_be_variables():
    case = simulated.variables_side_by_side(2)
    (notice,) = results(case).warnings
    assert notice.code == "maybe-several-variables"
    assert pytest.approx(results(case, lines(notice)[0]).get(case.metric).value) == notice.otherwise


def test_variables_below_each_other_are_told_apart_or_confirmed():
    case = simulated.variables_below_each_other(2)
    (notice,) = results(case).warnings
    variables, rounds, pooled = (results(case, line) for line in lines(notice))
    values = [variables.get(case.metric, variable=v.name).value for v in variables.study.variables]
    assert values == pytest.approx(case.values)
    values = [rounds.get(case.metric, round=name).value for name in rounds.study.rounds]
    assert sorted(values) == pytest.approx(sorted(case.values))
    assert pooled.get(case.metric).n == notice.count * len(case.values)
    assert not (variables.warnings or rounds.warnings or pooled.warnings)


def test_a_second_table_of_the_same_items_is_noticed():
    project = Project(2, coders=2, kind="words")
    first = as_rows({"Fall": project.ids} | project.coders)
    other = dict(zip(project.labels, "pqrstu", strict=False))
    second = [[item, *map(other.get, labels)] for item, *labels in first[1:]]
    case = project.case({"c.csv": as_csv([*first, [], first[0], *second])})
    (notice,) = results(case).warnings
    assert (notice.code, notice.column, notice.count) == ("maybe-stacked", "Fall", project.n)


def test_coders_who_never_differ_are_doubted_until_named():
    case = simulated.coder_entered_twice(2)
    (notice,) = results(case).warnings
    assert notice.code == "identical-coders" and not results(case, lines(notice)[0]).warnings


@pytest.mark.parametrize("is_a_coder", [True, False])
def test_a_coder_in_another_unit_is_missed_but_not_the_total(is_a_coder):
    rng = random.Random(1)
    sizes = [rng.gauss(300, 80) for _ in range(90)]
    ute, kai, ole = ([round(size + rng.gauss(0, 20)) for size in sizes] for _ in range(3))
    third = (
        [x / 10 for x in ole] if is_a_coder else [10 * sum(x) for x in zip(ute, kai, strict=True)]
    )
    case = Case(
        {"c.csv": as_csv(as_rows({"id": range(90), "Ute": ute, "Kai": kai, "x": third}))}, []
    )
    ratios = [notice.ratio for notice in results(case, level="interval").warnings]
    assert ratios == pytest.approx([0.1] * is_a_coder, abs=0.01)


def test_a_last_row_unlike_the_rest():
    project = Project(1, coders=2, kind="scale")
    rows = as_rows({"id": project.ids} | project.coders)
    case = project.case({"c.csv": as_csv([*rows, ["Streuung", "1,12", "0,97"]])})
    (notice,) = results(case).warnings
    assert "“Streuung”" in finding(notice) and notice.otherwise == pytest.approx(case.values[0])
    assert results(case, lines(notice)[0]).get(case.metric).value == pytest.approx(case.values[0])


def test_a_first_row_that_explains_the_columns():
    project = Project(1, coders=2, kind="words")
    header, *rows = as_rows({"id": project.ids} | project.coders)
    case = project.case({"c.csv": as_csv([header, ["Nummer", "Urteil", "Urteil"], *rows])})
    (notice,) = results(case).warnings
    assert (notice.items, notice.otherwise) == (["Nummer"], pytest.approx(case.values[0]))


@pytest.mark.parametrize(("kind", "mark"), [("scale", "k.A."), ("words", "?"), ("words", "99")])
def test_a_rare_label_of_another_kind(kind, mark):
    project = Project(1, coders=2, kind=kind)
    labels = next(iter(project.coders.values()))
    labels[5:8] = [""] * 3
    case = project.case({})
    labels[5:8] = [mark] * 3
    case.files = project.wide().files
    (notice,) = results(case).warnings
    assert results(case, lines(notice)[0]).get(case.metric).value == pytest.approx(case.values[0])


def test_a_models_class_numbers_beside_a_copy_of_gold():
    project = Project(1, kind="words")
    replies = project.coded()
    numbers = [str(project.labels.index(reply)) for reply in replies]
    case = project.scored({"label": project.truth, "zq": numbers}, replies)
    (notice,) = results(case).warnings
    assert (notice.column, notice.otherwise) == ("zq", pytest.approx(case.values[0]))
    assert dict(zip(notice.spellings, notice.labels, strict=True))["0"] == project.labels[0]


@pytest.mark.slow
def test_thirty_coders_of_a_few_items_in_rows():
    project = Project(4, coders=30, kind="words", items=8)
    rows = [project.words(9), *([name, *labels] for name, labels in project.coders.items())]
    case = project.case({"c.csv": as_csv(rows)})
    (notice,) = results(case).warnings
    assert (notice.code, notice.otherwise) == ("maybe-transposed", pytest.approx(case.values[0]))
    turned = results(case, lines(notice)[0].replace("HEADING", rows[0][0]))
    assert turned.get(case.metric).value == pytest.approx(case.values[0])


def test_columns_with_one_total_may_be_counts(analysed):
    (notice,) = analysed(pos="31010", neg="02012", neu="00311").warnings
    assert (notice.code, notice.total) == ("maybe-counts", 3)


def test_a_coder_named_like_a_model(analysed):
    (notice,) = analysed(Ann="xy", Bo="xy", gpt4="yx").warnings
    assert (notice.sign, notice.coders, lines(notice)[0]) == ("name", ["gpt4"], "--coders Ann,Bo")


def test_a_name_with_a_comma_goes_in_the_study_file():
    project = Project(3, coders=2)
    project.coders = dict(zip(["Lee, A.", "Roe B"], project.coders.values(), strict=True))
    case = project.wide(after=[project.settled()])
    (notice,) = results(case).warnings
    assert results(case, lines(notice)[0]).get(case.metric).value == pytest.approx(case.values[0])


def test_a_shared_report_doubts_without_naming():
    case, last = abbreviated(3)
    (notice,) = results(case, anonymous=True).warnings
    assert notice.otherwise == pytest.approx(case.values[0])
    assert last not in message(notice) and "c.csv" not in message(notice)


@pytest.mark.parametrize("kind", [simulated.consensus, simulated.predictions_keep_gold])
@pytest.mark.slow
def test_init_does_not_settle_a_doubt_unasked(kind, tmp_path):
    case = kind(3)
    save(case.files)
    inputs = [] if case.options else list(case.files)
    (caution,) = write_study_file(inputs, Options(**case.options), tmp_path / "study.yml")
    (notice,) = compute(["study.yml"], Options()).warnings
    assert caution == message(notice)
