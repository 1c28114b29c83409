"""Expected values are counted by hand, by the rules of the CoNLL 2018 scorer."""

import random
from itertools import pairwise

import pytest
from pytest import approx

from reportgen.model.errors import InputError
from reportgen.render.tasks.collocations import frequencies, unshared
from tests.read.texts import compared, conllu, estimate, notices, scored, value

BOOKS = (
    "They/2/nsubj/PRON buy/0/root/VERB and/4/cc/CCONJ sell/2/conj/VERB books/4/obj/NOUN ./2/punct"
)
TEA = "Strong/2/amod/ADJ tea/3/nsubj/NOUN fills/0/root/VERB coffee/5/compound/NOUN cups/3/obj/NOUN"


def parsed(gold, predicted):
    return scored(conllu(*gold), conllu(*predicted), "conllu")


def test_attachment_and_collocations():
    books = BOOKS.replace("nsubj", "nsubj:outer").replace("and/4", "and/2")
    results = parsed([BOOKS, TEA], [books.replace("s/4", "s/2"), TEA.replace("compound", "nmod")])
    assert value(results, "uas", model="m") == approx(9 / 11)
    assert value(results, "las", model="m") == approx(8 / 11)
    assert value(results, "las", model="m", label="obj") == approx(1 / 2)
    assert value(results, "accuracy", "deprel", model="m") == approx(10 / 11)
    by_type = [value(results, "collocation_f1", model="m", label=t) for t in ("JN", "NN", "VN")]
    assert by_type == [1, 0, 0.5]
    assert [own.name for own in results.variables] == ["upos", "lemma", "deprel"]

    pairs = results.main[1]
    rows = set(zip(*(column.cells for column in frequencies(pairs.layer).columns), strict=True))
    assert {("JN", "strong", "tea", 1, 1), ("VN", "buy", "books", 0, 1)} < rows
    assert list(unshared(pairs, pairs.layer).columns[2].cells) == ["sell", "coffee", "buy"]


@pytest.mark.parametrize(
    ("gold", "predicted", "aligned", "words"),
    [
        ("a/0 b/1 c/1", "a/0 bc/1", 1, 5),
        ("abc=3 a/0 b/1 c/1", "a/0 b/1 c/1", 3, 6),
        ("zum=2 zu/0 dem/1 Haus/1", "zum/0 Haus/1", 1, 5),
        ("ab=2 x/0 B/1 cd=2 c/1 y/1", "abcd=3 b/0 C/1 z/1", 2, 7),
        ("a/0 bc=2 b/1 c/1 d/1", "ab=2 a/0 b/1 cd=2 c/1 d/1", 4, 8),
        ("a/0 ~gone b/1", "a/0 b/1", 2, 4),
    ],
)
def test_words_are_aligned_by_characters_and_multiword_tokens_by_form(
    gold, predicted, aligned, words
):
    results = parsed([gold], [predicted])
    assert value(results, "word_f1", model="m") == approx(2 * aligned / words)
    assert estimate(results, "accuracy", "deprel", model="m").n == aligned


def test_sentence_breaks_may_differ():
    results = parsed(["a/0 b/1", "c/0 d/1"], ["a/0 b/1 c/1 d/3"])
    assert value(results, "uas", model="m") == approx(3 / 4)
    assert "text-differs" not in notices(results)


def test_a_sentence_with_another_text_is_left_out_and_counted():
    results = parsed([BOOKS, TEA, "Go/0 on/1"], [BOOKS, TEA.replace("tea", "te"), "Go/2 on/0"])
    assert estimate(results, "las", model="m").n == 2
    assert value(results, "las", model="m") == approx(6 / 8)
    assert notices(results)["text-differs"]["row"] == 8
    assert results.study.sources[1].skipped == {"with another text": 5}


@pytest.mark.parametrize("seed", range(5))
def test_any_cutting_of_one_text_aligns_the_words_with_equal_ranges(seed):
    draw = random.Random(seed)
    text = "".join(draw.choices("ab", k=80))

    def cut():
        ranges = list(pairwise([0, *sorted(draw.sample(range(1, 80), 45)), 80]))
        breaks = pairwise([0, *sorted(draw.sample(range(1, 46), 8)), 46])
        words = ([text[start:end] for start, end in ranges[a:b]] for a, b in breaks)
        return set(ranges), [" ".join(f"{w}/{n}" for n, w in enumerate(own)) for own in words]

    (first, gold), (second, predicted) = cut(), cut()
    assert value(parsed(gold, predicted), "word_f1", model="m") == approx(len(first & second) / 46)


def test_coders_may_have_different_sentences_in_any_order():
    other = "Birds/2 sing/0"
    results = compared(
        {
            "a.conllu": conllu(BOOKS, TEA),
            "b.conllu": conllu(other, TEA, BOOKS.replace("and/4", "and/2")),
            "c.conllu": conllu("Birds/0 sing/1"),
        }
    )
    assert value(results, "uas", coders=("a", "b")) == approx(10 / 11)
    assert value(results, "uas", coders=("b", "c")) == 0
    assert value(results, "uas") == approx(5 / 11)


def test_benchmark_and_difference():
    right = "They/2 buy/0 and/4 sell/2 books/4 ./2"
    wrong = right.replace("and/4", "and/2")
    worse = wrong.replace("books/4", "books/2")
    files = {"a": right, "b": wrong, "m": worse, "n": right, "gold": right}
    study = "annotations: [a.conllu, b.conllu]\ngold: gold.conllu\n"
    results = compared(
        {f"{name}.conllu": conllu(tree) for name, tree in files.items()}
        | {"study.yml": study + "predictions: [m.conllu, n.conllu]"}
    )
    assert value(results, "benchmark_human", "trees", model="m") == approx(5 / 6)
    assert value(results, "benchmark_model", "trees", model="m") == approx((4 / 6 + 5 / 6) / 2)
    assert value(results, "benchmark_gap", "trees", model="m") == approx(-1 / 12)
    assert value(results, "las_difference", model="n", versus="m") == approx(2 / 6)


def test_only_universal_features_count_and_an_unknown_lemma_is_never_wrong():
    line = "{}\t{}\t{}\tX\t_\t{}\t_\t_\t_\t_\n"
    gold = line.format(1, "a", "_", "Case=Nom|Number=Sing") + line.format(2, "b", "b", "Case=Acc")
    said = line.format(1, "a", "x", "Number=Sing|Style=Arch|Case=Nom") + line.format(
        2, "b", "B", "_"
    )
    results = scored(gold, said, "conllu")
    assert results.study.task == "tokens"
    assert value(results, "accuracy", "feats", model="m") == 0.5
    assert value(results, "accuracy", "lemma", model="m") == 0.5


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (conllu("a/0 b/3 c/2"), "line 2: the tree is broken: following the heads"),
        (conllu("a/0 b/7 c/1"), "line 2: the head of .b. is 7"),
        (conllu("a/0 b/1 c/0"), "line 3: .* second root"),
        (conllu("a/0 b/1 c/1").replace("3\tc", "4\tc"), "line 3: the word is numbered 4"),
        (conllu("a/0 b/x c/1"), "line 2: .* not a line of CoNLL-U"),
        (conllu("a/0 bc=3 b/1 c/1"), "line 4: the sentence ends before"),
        (conllu("x/0 y/1"), "line 1: .* cannot be aligned"),
    ],
)
def test_bad_trees_are_refused_by_file_and_line(broken, message):
    with pytest.raises(InputError, match=f"m.conllu, {message}"):
        scored(conllu("a/0 b/1 c/1"), broken, "conllu")


def test_plain_tags_with_a_token_to_a_line():
    results = compared(
        {
            "a.txt": "Text N\nflies V\n. P\n\nGo V\n. P\n",
            "b.txt": "Text N\nflies N\n. P\nGo V\n. P\n",
        }
        | {"study.yml": "task: tokens\nannotations: [a.txt, b.txt]"}
    )
    # Chance is (1 × 2 + 2 × 1 + 2 × 2) / 25.
    assert value(results, "cohen_kappa", "tag") == approx((4 / 5 - 8 / 25) / (1 - 8 / 25))
    assert list(results.study.items.group.codes) == [0, 0, 0, 1, 1]


def test_a_tag_outside_the_declared_ones():
    files = {"tags.tsv": "token\tgold\tpred\nGo\tV\tQ\n.\tP\tP\n"}
    results = compared(files | {"study.yml": "labels: [V, P]\nannotations: tags.tsv"})
    assert notices(results)["invalid-predictions"]["texts"] == ["Q"]
    with pytest.raises(InputError, match=r'tags.tsv, line 2: .*"V", which is not one of N, P'):
        compared(files | {"study.yml": "labels: [N, P]\nannotations: tags.tsv"})


def test_tags_as_a_spreadsheet_may_save_them():
    rows = [("B", "A", "token"), ("DET", "DET", "A"), ("noun", "NOUN", "cat"), ("X", "NOUN", "nap")]
    table = "".join("\t".join(f'"{cell}"' for cell in row) + "\r\n" for row in rows)
    results = compared({"t.tsv": table, "study.yml": "task: tokens\nannotations: t.tsv"})
    assert list(results.study.items.texts) == ["A", "cat", "nap"]
    assert value(results, "percent_agreement") == approx(2 / 3)
    assert notices(results)["labels-merged"]["spellings"] == ["noun"]
