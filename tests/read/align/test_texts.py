"""Which sentence or document of one rater is which of another's."""

import random
from itertools import pairwise

import pytest

from reportgen.model.errors import InputError
from tests.read.texts import (
    bio,
    compared,
    conllu,
    estimate,
    jsonl,
    notices,
    put,
    spans_read,
    value,
)

RIGHT, OTHERWISE = "Right/0 ./1", "Right/2 ./0"
DOGS, CATS = "Dogs/2 bark/0", "Cats/2 purr/0"
PERSON, PLACE = "Washington/B-PER ./O", "Washington/B-LOC ./O"


def named(**sentences):
    return "".join(f"# sent_id = {name}\n{conllu(tree)}" for name, tree in sentences.items())


@pytest.mark.parametrize(
    "files",
    [
        {"b.conllu": named(s3=OTHERWISE, s2=DOGS, s1=RIGHT)},
        {"b.conllu": named(s3=OTHERWISE, s4=CATS)},
        {"b.conllu": conllu(OTHERWISE, CATS)},
        {"b.conllu": named(s1=OTHERWISE, s2=CATS)},
    ],
    ids=["another order", "a later start", "no ids", "other ids"],
)
def test_a_repeated_sentence_goes_with_its_own_copy(files):
    first = {"a.conllu": named(s1=RIGHT, s2=DOGS, s3=OTHERWISE, s4=CATS)}
    assert value(compared(first | files), "uas") == 1


@pytest.mark.parametrize("seed", range(5))
def test_documents_in_any_order_agree_though_their_datelines_are_the_same(seed):
    draw = random.Random(seed)
    documents = [
        "-DOCSTART- O\n\n" + bio(draw.choice([PERSON, PLACE]), f"News{n}/B-ORG") for n in range(12)
    ]
    results = compared({"a.bio": "".join(documents), "b.bio": "".join(draw.sample(documents, 9))})
    assert (value(results, "span_f1"), estimate(results, "span_f1").n) == (1, 18)


def test_ids_may_restart_in_each_document():
    documents = (f"# newdoc\n# sent_id = 1\n{bio(own)}" for own in (PERSON, PLACE))
    files = put(dict.fromkeys(["a.bio", "b.bio"], "".join(documents)))
    assert spans_read(*files)["b"] == [("Washington", "PER"), ("Washington", "LOC")]


def test_a_sentence_exported_twice_counts_once_and_two_versions_are_refused():
    once = named(s1=RIGHT, s2=DOGS)
    results = compared({"a.conllu": once + named(s1=RIGHT), "b.conllu": once + named(s1=RIGHT)})
    assert (estimate(results, "uas").n, notices(results)["duplicate-rows"]["row"]) == (2, 10)
    with pytest.raises(InputError, match='line 10: "s1" was annotated before, at line 2'):
        compared({"a.conllu": once, "b.conllu": once + named(s1=OTHERWISE)})


def test_a_sentence_that_two_files_of_one_rater_hold_counts_once():
    batches = {"1.conllu": named(s1=RIGHT, s2=DOGS), "2.conllu": named(s1=RIGHT)}
    files = {f"{coder}/{name}": text for coder in "ab" for name, text in batches.items()}
    files["study.yml"] = "annotations: [a, b]"
    results = compared(files)
    assert (estimate(results, "uas").n, notices(results)["duplicate-rows"]["count"]) == (2, 1)
    with pytest.raises(InputError, match=r'"s1" was annotated before, at b/1\.conllu, line 2'):
        compared(files | {"b/2.conllu": named(s1=OTHERWISE)})


def test_a_short_sentence_that_keeps_its_id_but_not_its_text_is_reported():
    files = {"a.conllu": named(s1=RIGHT, s2=DOGS), "b.conllu": named(s1=RIGHT, s2="Dog/2 bark/0")}
    assert notices(compared(files))["text-differs"]["items"] == ["s2"]


@pytest.mark.parametrize("seed", range(5))
def test_spans_do_not_depend_on_where_each_rater_breaks_sentences(seed):
    draw = random.Random(seed)
    tags = [[draw.choice(["O", "B-x"]) for _ in range(40)] for _ in "abc"]

    def broken(own):
        breaks = pairwise([0, *sorted(draw.sample(range(1, 40), 12)), 40])
        return bio(*(" ".join(f"w{n}/{own[n]}" for n in range(*ends)) for ends in breaks))

    results = compared({f"{name}.bio": broken(own) for name, own in zip("abc", tags, strict=True)})
    both = sum(one == other == "B-x" for one, other in zip(*tags[1:], strict=True))
    expected = 2 * both / (tags[1] + tags[2]).count("B-x")
    assert value(results, "span_f1", coders=("b", "c")) == pytest.approx(expected)
    assert "unpaired-items" not in notices(results)


def test_a_coders_subfolders_are_read():
    texts = {f"{coder}/{part}d.txt": f"Ann {part}" for coder in "ab" for part in ("", "blog/")}
    put(texts | {name.replace("txt", "ann"): "T1\tP 0 3\tAnn\n" for name in texts})
    assert spans_read("a", "b") == {coder: [("Ann", "P")] * 2 for coder in "ab"}


def test_other_subfolders_are_not():
    files = {"a/t.conllu": conllu(RIGHT), "a/old/t.conllu": conllu(OTHERWISE)}
    results = compared(files | {"b/t.conllu": conllu(RIGHT), "study.yml": "annotations: [a, b]"})
    assert value(results, "uas") == 1


def test_a_record_exported_twice_is_still_scored():
    first, second, third = jsonl(*((text, (0, 1, "x")) for text in "abc")).splitlines(keepends=True)
    other = second.replace('x"]', 'y"]')
    results = compared({"a.jsonl": first + second + third, "b.jsonl": first + other * 2 + third})
    assert value(results, "span_f1") == pytest.approx(2 / 3)
    assert notices(results)["duplicate-rows"]["row"] == 3


def test_an_unfinished_file_is_read_from_the_start():
    files = {"a.conllu": conllu(DOGS, RIGHT, CATS, OTHERWISE), "b.conllu": conllu(DOGS, RIGHT)}
    assert value(compared(files), "uas") == 1


def test_one_models_breaks_leave_anothers_score_alone():
    al, bo, cy = (f"{name}/B-P ./O" for name in ("Al", "Bo", "Cy"))
    files = {"g.bio": bio(al, bo, cy), "m.bio": bio(f"{al} {bo}", cy), "n.bio": bio("Al/O ./O", cy)}
    results = compared(files | {"study.yml": "gold: g.bio\npredictions: [m.bio, n.bio]"})
    assert value(results, "span_f1", model="m") == 1
    assert value(results, "span_f1", model="n") == pytest.approx(2 / 3)


def test_a_span_across_anothers_break_stays_whole():
    files = {"a.bio": bio("St/B-P ./O", "Ann/B-P ./O"), "b.bio": bio("St/B-P ./I-P Ann/I-P ./O")}
    assert spans_read(*put(files)) == {"a": [("St", "P"), ("Ann", "P")], "b": [("St . Ann", "P")]}


def test_ids_that_a_taggers_own_breaks_shift_mislead_nobody():
    def numbered(*sentences):
        return "".join(f"# sent_id = {n}\n{bio(own)}" for n, own in enumerate(sentences, 1))

    files = {"a.bio": numbered("Go/O", "on/O", PERSON, PLACE)}
    assert value(compared(files | {"b.bio": numbered("Go/O on/O", PERSON, PLACE)}), "span_f1") == 1
