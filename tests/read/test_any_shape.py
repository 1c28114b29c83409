"""Any study, written in any shape and row order, reads as the same ratings."""

import csv
import io
import random

import pytest

from tests.read.studies import read

POOLS = [
    ["hedge", "booster", "None"],
    ["1", "2", "3", "10"],
    ["+", "-"],
    ["naïve", "积极", "a, b", 'say "no"', "x;y"],
]
WORDS = ["may", "rain,", '"so"', "café;", "it's", "=1", "\n", "5 €"]


def random_study(rng):
    """The texts by item, and the labels by coder and item."""
    pool = rng.choice(POOLS)
    texts = {
        f"s{i}": f"{' '.join(rng.choices(WORDS, k=4))} {i}." for i in range(rng.randint(8, 25))
    }
    labels = {
        f"Coder {name}": {item: rng.choice(pool) for item in texts if rng.random() < 0.85}
        for name in "ABCD"[: rng.randint(2, 4)]
    }
    return texts, labels


def shuffled(rng, rows):
    return rng.sample(list(rows), len(rows))


def saved(rng, stem, records):
    """The records in a random order and a random kind of file."""
    records = shuffled(rng, records)
    rows = [list(records[0]), *(list(record.values()) for record in records)]
    suffix = rng.choice(["csv", "csv", "json", "jsonl", "xlsx"])
    if suffix == "xlsx":
        # A leading space keeps XlsxWriter from writing a formula.
        return {f"{stem}.xlsx": {"Sheet1": [[c and f" {c}" for c in row] for row in rows]}}
    if suffix != "csv":
        return {f"{stem}.{suffix}": records}
    text = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=rng.choice(",;\t"), quoting=quoting).writerows(rows)
    return {f"{stem}.csv": text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))}


def wide(rng, texts, labels):
    records = [
        {"id": i, "text": t} | {c: labels[c].get(i) for c in labels} for i, t in texts.items()
    ]
    return saved(rng, "coding", records)


def long(rng, texts, labels):
    records = [
        {"coder": coder, "item": item, "text": texts[item], "label": label}
        for coder, own in labels.items()
        for item, label in own.items()
    ]
    return saved(rng, "coding", records)


def file_per_coder(rng, texts, labels):
    files = {}
    for coder, own in labels.items():
        files |= saved(rng, coder, [{"id": i, "text": texts[i], "label": own[i]} for i in own])
    return files


def file_per_coder_by_text(rng, texts, labels):
    files = {}
    for nth, (coder, own) in enumerate(labels.items()):
        ids = {item: {} if nth else {"id": item} for item in texts}
        files |= saved(
            rng, coder, [ids[i] | {"text": texts[i], "label": own.get(i)} for i in texts]
        )
    return files


def sheet_per_coder(rng, texts, labels):
    sheets = {c: [["ID", "Label"], *shuffled(rng, own.items())] for c, own in labels.items()}
    return {"coding.xlsx": sheets}


def nested(rng, texts, labels):
    return {
        "coding.json": {c: dict(shuffled(rng, labels[c].items())) for c in shuffled(rng, labels)}
    }


def prodigy(rng, texts, labels):
    lines = [
        {"meta": {"id": i}, "_input_hash": 0, "_annotator_id": c, "accept": [v], "answer": "accept"}
        for c, own in labels.items()
        for i, v in own.items()
    ]
    return {"coding.jsonl": shuffled(rng, lines)}


SHAPES = [wide, long, file_per_coder, file_per_coder_by_text, sheet_per_coder, nested, prodigy]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.slow
def test_shape_and_row_order_change_nothing(seed):
    rng = random.Random(seed)
    texts, labels = random_study(rng)
    schemes = set()
    for shape in SHAPES:
        study = read(shape(rng, texts, labels))
        ratings = study.variables[0].ratings
        found = {rater.name: {} for rater in ratings.raters}
        for item, rater, label in zip(ratings.item, ratings.rater, ratings.label, strict=True):
            found[ratings.raters[rater].name][study.items.ids[item]] = ratings.scheme.labels[label]
        assert list(found.items()) == list(labels.items()), shape.__name__
        assert not study.notices, shape.__name__
        schemes.add((ratings.scheme.labels, len(study.items)))
    assert len(schemes) == 1
