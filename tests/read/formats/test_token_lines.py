"""Files with a token to a line, as people and taggers write them."""

import pytest
from pytest import approx

from reportgen.model.errors import InputError
from tests.read.texts import bio, compared, conllu, estimate, notices, put, spans_read, value

CLEAN = bio("New/B-LOC York/I-LOC sleeps/O")


@pytest.mark.parametrize(
    "saved",
    [
        bio("1/New/B-LOC 2/York/I-LOC 3/sleeps/O"),
        bio("tokens/ner_tags") + CLEAN,
        bio("#token/tag") + CLEAN,
        bio("TOKEN/JS") + CLEAN,
        bio("token/tag/comment New/B-LOC/ York/I-LOC/unsure sleeps/O/"),
        bio("New/B-LOC York/I-loc sleeps/O"),
        bio("New/B-LOC York/E-LOC sleeps/O"),
        "# newdoc\n# the first\n" + CLEAN,
        CLEAN.replace("sleeps", " \tO\nsleeps"),
        CLEAN.replace("\n", "\t\t\n"),
    ],
)
def test_every_way_of_saving_gives_the_same_span(saved):
    assert spans_read(*put({"a.bio": CLEAN, "b.bio": saved}))["b"] == [("New York", "LOC")]


@pytest.mark.parametrize("source", ["t.tsv", "{file: t.tsv, header: [text, A, B]}"])
def test_a_header_of_names_is_never_scored(source):
    table = bio("Word/Anna/Ben Ann/N/N may/V/N ./P/P")
    results = compared({"t.tsv": table, "study.yml": f"annotations: {source}"})
    assert value(results, "percent_agreement") == approx(2 / 3)


@pytest.mark.parametrize("blank", ["_", ""])
@pytest.mark.parametrize(
    ("tags", "metric", "n"),
    [(("N", "P"), "percent_agreement", 2), (("B-x", "O"), "span_f1", 1)],
)
def test_a_sentence_that_a_coder_left_blank_is_missing(blank, tags, metric, n):
    done, left = "Ann/{0}/{0} ./{1}/{1}", "Bo/{0}/{2} ./{1}/{2}"
    table = bio("token/A/B " + done.format(*tags), left.format(*tags, blank))
    found = estimate(compared({"t.tsv": table}), metric)
    assert (found.value, found.n) == (1, n)


def test_a_blank_among_other_tags_is_a_label_with_a_warning():
    results = compared({"t.tsv": bio("token/A/B Time/_/_ flies/met/_ ./_/_ on/_/met ./_/_")})
    assert value(results, "percent_agreement") == approx(3 / 5)
    assert notices(results)["maybe-missing"]["count"] == 8


@pytest.mark.parametrize(
    ("table", "remedy", "metric"),
    [
        ("token/hedge/source Ann/O/B-S may/B-H/O", "columns: {label: [hedge, source]}", "span_f1"),
        ("token/stem/gloss Ann/ann/NAME ./x/P", "variables: [stem, gloss]", "percent_agreement"),
    ],
)
def test_kinds_of_tag_are_not_taken_for_coders(table, remedy, metric):
    files = dict.fromkeys(["a.tsv", "b.tsv"], bio(table))
    with pytest.raises(InputError, match=f"taken for raters.*{remedy.partition(':')[0]}"):
        compared(files)
    within, beside = (f", {remedy}", "") if metric == "span_f1" else ("", remedy)
    study = f"annotations: {{file: '*.tsv'{within}}}\n{beside}"
    results = compared(files | {"study.yml": study})
    assert {e.value for e in results.estimates if e.metric == metric} == {1}


def test_chunks_and_names_in_one_score_get_a_warning():
    files = dict.fromkeys(["a.conll", "b.conll"], bio("EU/NNP/B-NP/B-ORG acts/VBZ/B-VP/O"))
    assert notices(compared(files))["maybe-unrelated-layers"]["columns"] == ["column 3", "column 4"]


def test_trees_without_relations_get_a_warning():
    files = {"a.conllu": conllu("Go/0 on/1"), "b.conllu": conllu("Go/0/_ on/1/_")}
    assert notices(compared(files))["no-relations"]["file"] == "b.conllu"


@pytest.mark.parametrize("change", [("\n", "\r"), ("sleeps", "never sleeps")])
def test_bio_tags_tell_such_a_file_from_a_table(change):
    table = bio("token/A/B New/B-x/B-x York/I-x/O sleeps/O/O ./O/O").replace(*change)
    assert spans_read(*put({"t.tsv": table})) == {"A": [("New York", "x")], "B": [("New", "x")]}


def test_models_whose_files_repeat_gold_go_by_their_files():
    files = {f"{tag}.tsv": bio(f"token/gold/pred Ann/B-P/B-{tag} ./O/O") for tag in "PQ"}
    results = compared(files | {"study.yml": "gold: P.tsv\npredictions: [P.tsv, Q.tsv]"})
    assert [value(results, "span_f1", model=name) for name in "PQ"] == [1, 0]


@pytest.mark.parametrize("name", ["pred_confidence", "Confidence", "prob", "correct"])
@pytest.mark.parametrize("raters", ["gold/pred", "Ann/Bo"])
def test_a_column_about_the_tags_is_no_rater(name, raters):
    table = bio(f"token/{raters}/{name} Go/V/V/1 home/N/V/0", "Stop/V/V/0.9")
    results = compared({"t.tsv": table, "study.yml": "task: tokens\nannotations: t.tsv"})
    assert [rater.name for rater in results.study.variables[0].ratings.raters] == raters.split("/")
    assert notices(results)["ignored-columns"]["columns"] == [name]


def test_a_models_confidence_does_not_take_the_place_of_its_tags():
    gold = bio("token/tag Go/V home/N", "Stop/V")
    predicted = bio("token/tag/confidence Go/V/0.9 home/V/0.4", "Stop/V/0.8")
    study = "task: tokens\ngold: g.tsv\npredictions: m.tsv"
    results = compared({"g.tsv": gold, "m.tsv": predicted, "study.yml": study})
    assert value(results, "accuracy", model="m") == approx(2 / 3)


def test_a_coder_called_page_is_known_by_the_tags():
    table = bio("token/Ann/Page Go/V/V home/N/V", "Stop/V/V")
    results = compared({"t.tsv": table, "study.yml": "task: tokens\nannotations: t.tsv"})
    assert value(results, "percent_agreement") == approx(2 / 3)


@pytest.mark.parametrize(("pos", "declared"), [("", ""), ("/pos", "variables: [gender]")])
def test_a_lone_or_declared_column_holds_tags_whatever_its_name(pos, declared):
    noun = "/N" if pos else ""
    files = {
        f"{coder}.tsv": bio(f"token{pos}/gender See{noun}/m Tal{noun}/n", f"Band{noun}/{last}")
        for coder, last in ("am", "bn")
    }
    study = f"task: tokens\nannotations: [a.tsv, b.tsv]\n{declared}"
    assert value(compared(files | {"study.yml": study}), "percent_agreement") == approx(2 / 3)
