"""Sentences and lists that are true of tidy data, and must stay true of other data."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.model.scheme import spelt_apart, spelt_together
from reportgen.publish.report import compute
from reportgen.read import Options
from reportgen.render.document.blocks import text_of
from reportgen.render.outline import Outline
from reportgen.render.site.pages import exhibits_of


def said(results, macro, evaluation):
    file, name = macro.split(".")
    return text_of(Outline(results).composer.macro(f"blocks/{file}.j2", name, evaluation))


def errors_of(analysed, pairs):
    gold, pred = zip(*pairs, strict=True)
    results = analysed(gold=gold, pred=pred)
    return said(results, "models.error_finding", results.layers[0].split.evaluations[0])


def test_coders_are_unanimous_only_on_what_all_of_them_rated(analysed):
    whole = analysed(A="xxyyx", B="xxyyy", C="xxyxx")
    assert "were unanimous on 3 of 5" in said(whole, "agreement.finding", whole.layers[0].agreement)
    gaps = analysed(A="xxyyx", B="xxyyy", C="x..xx")
    finding = said(gaps, "agreement.finding", gaps.layers[0].agreement)
    assert "unanimous" not in finding
    assert "gave 13 ratings to 5 items, and all the ratings are the same on 3 of those" in finding


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.slow
def test_the_commonest_error_is_between_two_real_labels(analysed, seed):
    random, labels = Random(seed), [f"tag{chr(97 + n)}" for n in range(26)]
    pairs = [(label, label) for label in labels[:19]] * 30 + [(one, one) for one in labels]
    pairs += [(random.choice(labels[19:]), random.choice(labels)) for _ in range(60)]
    pairs += [("tagz", "tagy")] * 6
    times = Counter(pairs)["tagz", "tagy"]
    assert errors_of(analysed, pairs).startswith(
        f"The commonest error is “tagy” for “tagz”, {times} times."
    )


def test_errors_that_are_equally_common_are_all_named(analysed):
    finding = errors_of(analysed, ["xx", "yy", "xy", "xy", "yx", "yx"])
    assert finding.startswith("The commonest errors are “y” for “x” and “x” for “y”, 2 times each.")


def test_votes_are_written_one_way_and_cannot_be_taken_for_their_labels(analysed):
    columns = {f"coder{n}": "26" + "26"[n < 2] for n in range(8)}
    results = analysed(**columns)
    examples = exhibits_of(results).get("table", "disputed-2-6").content
    assert examples.columns[1].cells[0] == "6 for “2”, 2 for “6”"
    steps = " ".join(step.sentence for step in results.get("krippendorff_alpha").steps)
    assert "6 for “2”, 2 for “6”" in steps


def test_the_steps_of_a_second_interval_say_whose_they_are(analysed):
    results = analysed(A="xxyyxzxy" * 3, B="xxyyyzxy" * 3, C="x.yxxz.y" * 3)
    titles = [step.title for step in results.get("krippendorff_alpha").interval_steps]
    assert "Draw the study again, for interval 2" in titles
    assert len(titles) == len(set(titles))


LABELS = st.text("ab+ ,“", min_size=1, max_size=5).filter(lambda one: one == one.strip())


@given(st.lists(LABELS, min_size=1, max_size=4))
def test_a_set_can_be_read_back_whatever_its_labels_hold(labels):
    assert spelt_apart(spelt_together(labels)) == labels


def test_a_label_with_a_plus_is_not_the_set_of_its_halves(write):
    rows = [("id", "A", "B"), (1, "a + b", "a|b"), (2, "a|b", "a|b"), (3, "a + b|c", "c")]
    write("coding.csv", rows)
    study = write("study.yml", "level: set\nseparator: '|'\nannotations: coding.csv\n")
    matrix = compute([study], Options()).layers[0].agreement.matrix
    names = [matrix.axis.names[place] for place in matrix.rows]
    assert sorted(names) == sorted(["a + b", "“a + b”", "“a + b” + c", "c"])
    assert matrix.counts.trace() == 1
