"""A row per coder, where neither a heading nor two cells say whether a column is an item."""

import random

import pytest

from tests.read.layout.simulated import as_csv
from tests.read.studies import given, read

LABELS = {
    "words": ["pos", "neg", "neutral"],
    "phrases": ["Strongly in favour", "Somewhat in favour", "Neither for nor against"],
    "a sentence": ["Yes", "No", "It is not possible to tell from the text that is given"],
    "scale": list("12345"),
    "slider": [str(n) for n in range(0, 101, 3)],
}
WORDS = ["we", "love", "the", "film", "time", "no", "note", "age", "reviewer", "key", "done"]
HEADINGS = {
    "texts": lambda rng, n: " ".join(rng.choices(WORDS, k=rng.randint(7, 12))),
    "numbers": lambda rng, n: f"Q{n + 1}",
    "hashes": lambda rng, n: rng.choice("abc") + f"{rng.getrandbits(24):06x}",
}


def form(headings, rows):
    people = zip(["Ann", "Bo", "Cy"], rows, strict=False)
    lines = ([f"2024/03/0{n + 1} 10:00:00", name, *row] for n, (name, row) in enumerate(people))
    return {"c.csv": as_csv([["Timestamp", "Your name", *headings], *lines])}


def answers(rng, labels, coders):
    truth = rng.choices(labels, k=90)
    return [[x if rng.random() < 0.8 else rng.choice(labels) for x in truth] for _ in range(coders)]


@pytest.mark.parametrize("coders", [2, 3])
@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize("labels", LABELS)
def test_every_item_is_read(labels, heading, coders):
    rng = random.Random(coders)
    rows = answers(rng, LABELS[labels], coders)
    headings = [HEADINGS[heading](rng, n) for n in range(90)]
    remarks = ["Some were hard to tell apart", "", "I did the rest on the train"]
    files = form([*headings, "Anything else?"], map(list.__add__, rows, ([r] for r in remarks)))
    assert list(given(read(files)).values()) == [" ".join(row) for row in rows]


def test_an_item_with_a_label_of_its_own_is_read():
    rows = answers(random.Random(1), LABELS["words"], 2)
    rows[0][40] = rows[1][40] = "ironic"
    assert len(read(form([f"Clip {n}" for n in range(90)], rows)).items) == 90


def test_a_question_that_follows_every_item_is_no_item():
    rng = random.Random(1)
    rows, sure = answers(rng, LABELS["scale"], 2), answers(rng, LABELS["scale"], 2)
    headings = [text for n in range(90) for text in (f"Clip {n}", f"Q{n} confidence")]
    mixed = [
        [cell for pair in zip(*both, strict=True) for cell in pair]
        for both in zip(rows, sure, strict=True)
    ]
    assert list(given(read(form(headings, mixed))).values()) == [" ".join(row) for row in rows]


def test_items_may_be_numbered_like_the_labels():
    rows = answers(random.Random(1), LABELS["scale"], 3)
    lines = [[name, *row] for name, row in zip(["Ann", "Bo", "Cy"], rows, strict=True)]
    study = read({"c.csv": as_csv([["wer", *range(1, 91)], *lines])})
    assert list(given(study).values()) == [" ".join(row) for row in rows]


def test_headings_may_be_record_numbers():
    rng = random.Random(2)
    rows, ids = answers(rng, LABELS["scale"], 3), rng.sample(range(10**7, 10**8), 90)
    lines = [[name, *row] for name, row in zip(["Ann", "Bo", "Cy"], rows, strict=True)]
    assert len(read({"c.csv": as_csv([["wer", *ids], *lines])}).items) == 90
