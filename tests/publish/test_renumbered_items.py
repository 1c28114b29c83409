"""A worksheet with ids and no texts, after the coding was edited."""

import csv
import random
from pathlib import Path

import pytest

from reportgen.publish.worksheet import write_worksheet
from tests.publish.test_worksheet import in_empty_folder, rows_of  # noqa: F401
from tests.read.studies import notices, read, refusal

SHEET = Path("sheet.csv")


def coding(items, first=1):
    rows = "".join(f"{n},{a},{b}\n" for n, (_, a, b) in enumerate(items, first))
    return {"c.csv": f"id,A,B\n{rows}"}


def simulated(rng, names):
    firsts = [(name, rng.choice("xyz")) for name in names]
    return [(name, a, a if rng.random() < 0.6 else rng.choice("xyz")) for name, a in firsts]


def save(rows):
    with SHEET.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def decide(items):
    """Each dispute goes to A, and its reason is the item's true name."""
    write_worksheet(read(coding(items)), SHEET)
    header, *rows = rows_of(SHEET)
    save([header, *(r if r[3] else [*r[:4], r[1], items[int(r[0]) - 1][0]] for r in rows)])
    return {name for name, a, b in items if a != b}


def reasons():
    return {row[-1]: row[0] for row in rows_of(SHEET)[1:] if row[-1]}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("change", ["delete", "insert", "both", "sort"])
def test_no_decision_moves_or_is_lost_when_the_items_are_numbered_anew(seed, change):
    rng = random.Random(seed)
    items = simulated(rng, [f"item {n}" for n in range(60)])
    decided = decide(items)
    if change in ("delete", "both"):
        del items[rng.randrange(20 if change == "both" else 55)]
    if change in ("insert", "both"):
        items.insert(rng.randrange(40 if change == "both" else 0, 55), ("new", "x", "x"))
    if change == "sort":
        items = [*simulated(rng, ["new"]), *rng.sample(items, len(items))]
    for _ in range(2):
        write_worksheet(read(coding(items)), SHEET)
        placed = {name: n for name, n in reasons().items() if not n.startswith("?")}
        assert reasons().keys() == decided
        assert all(items[int(n) - 1][0] == name for name, n in placed.items())
        # The same rows in another order may have been sorted, and their places say nothing.
        assert change in ("sort", "both") or len(placed) >= len(decided) - 4
        warned = "unplaced-decisions" in notices(read(coding(items), gold=SHEET.name))
        assert warned == (len(placed) < len(decided))


@pytest.mark.parametrize("seed", range(8))
def test_decisions_stay_with_their_ids_when_labels_change_and_items_are_added(seed):
    rng = random.Random(seed)
    items = simulated(rng, [f"item {n}" for n in range(60)])
    decide(items)
    before = reasons()
    for n in rng.sample(range(50), rng.choice([1, 3, 15, 40])):
        items[n] = (*items[n][:2], rng.choice("xyz"))
    write_worksheet(read(coding(items + simulated(rng, ["new"] * (seed % 3 * 5)))), SHEET)
    assert reasons() == before


def test_a_decision_whose_id_was_rounded_is_not_passed_over():
    files = coding([("", "x", "y"), ("", "y", "y")], first=1234567890123456001)
    write_worksheet(read(files), SHEET)
    header, disputed, agreed = rows_of(SHEET)
    save([header, ["1.23457E+18", *disputed[1:4], "x", ""], agreed])
    assert "row 2: this row has an id that a spreadsheet rounded" in refusal(files, gold=SHEET.name)
