import random
from itertools import permutations

import pytest
from pytest import approx
from sklearn.metrics import cohen_kappa_score

from tests.read.texts import compared, estimate, jsonl, scored, value

TEXT = "It may well be true."


def test_krippendorffs_example_of_unitizing():
    """Krippendorff 2004, page 254, with the continuum moved to start at 0."""
    same = [(30, 90, "k"), (150, 200, "k")]
    first = [(75, 145, "c"), (220, 250, "c")]
    second = [(70, 150, "c"), (205, 225, "c"), (250, 270, "c")]
    text = "w" * 300
    results = compared(
        {"i.jsonl": jsonl((text, *first, *same)), "j.jsonl": jsonl((text, *second, *same))}
    )
    assert value(results, "unitizing_alpha", label="c") == approx(0.7286, abs=2e-4)
    assert value(results, "unitizing_alpha", label="k") == 1
    assert value(results, "unitizing_alpha") == approx(0.8587, abs=5e-4)
    assert value(results, "span_f1") == approx(4 / 9)
    assert value(results, "span_f1_overlap") == approx(8 / 9)


def test_overlaps_are_paired_at_best():
    gold, said = [(3, 6, "h"), (7, 11, "h")], [(3, 11, "h"), (4, 6, "h")]
    results = scored(jsonl((TEXT, *gold)), jsonl((TEXT, *said)), "jsonl")
    assert value(results, "span_f1", model="m") == 0
    assert value(results, "span_f1_overlap", model="m") == 1


def test_each_disagreement_is_sorted_once():
    gold = [(0, 2, "a"), (3, 6, "a"), (7, 11, "a"), (12, 14, "a"), (19, 20, "a")]
    said = [(0, 2, "a"), (3, 5, "a"), (7, 11, "b"), (12, 15, "b"), (16, 18, "b")]
    (found,) = scored(jsonl((TEXT, *gold)), jsonl((TEXT, *said)), "jsonl").main
    (model,) = found.leading
    counts = found.layer.disagreements(model.panel.pairs, model.panel.within)
    assert counts[:2].tolist() == [[1, 1, 1, 1, 1, 0], [0, 0, 0, 0, 0, 1]]


def test_no_shared_document_gives_no_value():
    other = jsonl(("We may.", (3, 6, "h"))).replace('"id": 1', '"id": 2')
    found = estimate(compared({"a.jsonl": jsonl((TEXT, (3, 6, "h"))), "b.jsonl": other}), "span_f1")
    assert (found.value, found.undefined) == (None, "the raters have no text in common")


def drawn(seed, coders):
    """Texts whose tokens are single characters, and each coder's spans in each."""
    draw = random.Random(seed)
    texts = ["." * (8 + 2 * n) for n in range(4)]

    def spans(length):
        starts = draw.choices(range(length - 3), k=draw.randint(1, 4))
        return sorted({(s, s + draw.randint(1, 4), draw.choice("ab")) for s in starts})

    marks = [[spans(len(text)) for text in texts] for _ in range(coders)]
    files = {
        f"c{n}.jsonl": jsonl(
            *((t, *draw.sample(s, len(s))) for t, s in zip(texts, own, strict=True))
        )
        for n, own in enumerate(marks)
    }
    return texts, marks, compared(files)


@pytest.mark.parametrize("seed", range(5))
def test_matching_against_trying_every_pairing_and_kappa_against_scikit_learn(seed):
    texts, (first, second), results = drawn(seed, 2)

    def most_pairs(one, other):
        one, other = sorted((one, other), key=len)
        return max(
            sum(
                a[2] == b[2] and a[0] < b[1] and b[0] < a[1]
                for a, b in zip(one, order, strict=True)
            )
            for order in permutations(other, len(one))
        )

    def tokens(own):
        return [
            "".join(sorted({label for start, end, label in spans if start <= n < end}))
            for text, spans in zip(texts, own, strict=True)
            for n in range(len(text))
        ]

    total = sum(map(len, first + second))
    assert value(results, "span_f1_overlap") == approx(
        2 * sum(map(most_pairs, first, second)) / total
    )
    assert value(results, "cohen_kappa") == approx(cohen_kappa_score(tokens(first), tokens(second)))


def unitizing(lengths, coders, label):
    """D_o and D_e, span by span as Krippendorff defines them."""
    m, total, cost, sizes, gaps = len(coders), sum(lengths), 0, [], []
    for document, length in enumerate(lengths):
        merged = [[] for _ in coders]
        for own, coder in zip(merged, coders, strict=True):
            for start, end, _ in (span for span in coder[document] if span[2] == label):
                if own and start < own[-1][1]:
                    start, end = own[-1][0], max(end, own.pop()[1])
                own.append((start, end))
            edges = [0, *(edge for span in own for edge in span), length]
            gaps += [b - a for a, b in zip(edges[::2], edges[1::2], strict=True)]
            sizes += [end - start for start, end in own]
        for one, other in permutations(merged, 2):
            for start, end in one:
                met = [(start - a) ** 2 + (end - b) ** 2 for a, b in other if a < end and start < b]
                cost += sum(met) if met else 2 * (end - start) ** 2
    slid = sum(
        (len(sizes) - 1) * (2 * n**3 - 3 * n**2 + n) / 3
        + n**2 * sum(max(0, g - n + 1) for g in gaps)
        for n in sizes
    )
    pairs = m * total * (m * total - 1) - sum(n * (n - 1) for n in sizes)
    return cost / (m * (m - 1) * total**2), 2 / total * slid / pairs


@pytest.mark.parametrize("seed", range(5))
def test_unitizing_alpha_over_documents_and_three_coders(seed):
    texts, marks, results = drawn(seed, 3)
    each = [unitizing(list(map(len, texts)), marks, label) for label in "ab"]
    observed, expected = map(sum, zip(*each, strict=True))
    assert value(results, "unitizing_alpha") == approx(1 - observed / expected)


def test_bio_spans_are_measured_in_tokens():
    first, second = "long B-x\nwords I-x\nhere O\nnow O\n", "long O\nwords B-x\nhere O\nnow O\n"
    observed, expected = unitizing([4], [[[(0, 2, "x")]], [[(1, 2, "x")]]], "x")
    results = compared({"a.bio": first, "b.bio": second})
    assert value(results, "unitizing_alpha") == approx(1 - observed / expected)


def test_runs_splits_and_the_plan():
    right, wrong = jsonl((TEXT, (3, 6, "h"))), jsonl((TEXT, (3, 11, "h")))
    study = """
        plan: {metric: span_f1, target: 0.9}
        gold: {file: gold.jsonl, split: test}
        predictions: [{file: 1.jsonl, name: m, run: one}, {file: 2.jsonl, name: m, run: two}]
    """.replace("        ", "")
    results = compared(
        {"gold.jsonl": right, "1.jsonl": right, "2.jsonl": wrong, "study.yml": study}
    )
    assert value(results, "span_f1", model="m", split="test") == 0.5
    assert value(results, "span_f1", model="m", split="test", run="two") == 0
    assert [notice.code for notice in results.warnings] == ["below-target"]


def test_documents_that_differ_widen_the_interval():
    spans = [(n, n + 1, "x") for n in range(20)]
    texts = [f"{n}" + "." * 20 for n in range(10)]
    gold = jsonl(*((text, *spans) for text in texts))
    even = jsonl(*((text, *spans[:10]) for text in texts))
    uneven = jsonl(*((text, *spans * (n % 2)) for n, text in enumerate(texts)))
    alike, unlike = (
        estimate(scored(gold, m, "jsonl"), "span_f1", model="m") for m in (even, uneven)
    )
    assert alike.value == approx(unlike.value)
    assert (
        unlike.interval.low < alike.interval.low - 0.15 < alike.interval.high < unlike.interval.high
    )
