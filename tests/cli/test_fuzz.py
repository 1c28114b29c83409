"""Damaged files end in results or a clear message. FUZZ_ROUNDS sets the length of the run."""

import json
import os
import random
import shutil
from pathlib import Path

import pytest

from reportgen.model.errors import InputError
from reportgen.publish.report import compute
from reportgen.read import Options
from reportgen.render.downloads import results_json
from tests.read.texts import put

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "25"))
DATA = Path(__file__).parents[2] / "data"
PIECES = [
    *'",;\t\n\r {}[]:#-_|\\0',
    "NA",
    "null",
    "1e999",
    "-1",
    "9" * 30,
    "\0",
    "\ufeff",
    "é",
    "*a",
    "\n\n",
]
ROWS = [(1, "It may rain.", "x", "x"), (2, "We left, late.", "y", "x"), (3, "So be it.", "y", "y")]
CSV = "id,text,A,B\n" + "".join(f'{n},"{text}",{a},{b}\n' for n, text, a, b in ROWS)
WEBANNO = (
    "#FORMAT=WebAnno TSV 3.3\n#T_SP=webanno.custom.Stance|label\n\n\n#Text=It may rain\n"
    "1-1\t0-2\tIt\t_\t\n1-2\t3-6\tmay\t{}\t\n1-3\t7-11\train\t{}\t\n"
)


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def choice(coder, label):
    result = {"from_name": "c", "type": "choices", "value": {"choices": [label]}}
    return {"completed_by": coder, "result": [result]}


def openai(n, label):
    body = {"choices": [{"message": {"content": label}}]}
    return {"custom_id": str(n), "response": {"status_code": 200, "body": body}, "error": None}


def anthropic(n, label):
    message = {"content": [{"type": "text", "text": label}]}
    return {"custom_id": str(n), "result": {"type": "succeeded", "message": message}}


STUDIES = {
    "numbers": {
        "study.yml": "level: ratio\nannotations: c.csv\nintervals: {resamples: 100}\n",
        "c.csv": "id;A;B;gold;pred\n1;1,5;2;2;2\n2;3;3,5;3;4\n3;4;;4;1\n",
    },
    "sets": {
        "study.yml": "level: set\nannotations: c.json\n",
        "c.json": json.dumps({"A": {"1": ["x", "y"], "2": []}, "B": {"1": ["x"], "2": ["y"]}}),
    },
    "counts": {
        "study.yml": "annotations: {file: c.csv, format: counts}\n",
        "c.csv": "id,x,y\n1,2,1\n2,0,3\n3,3,0\n",
    },
    "label-studio": {
        "study.yml": "annotations: c.json\n",
        "c.json": json.dumps(
            [
                {"id": n, "data": {"text": t}, "annotations": [choice(1, a), choice(2, b)]}
                for n, t, a, b in ROWS
            ],
            indent=1,
        ),
    },
    "prodigy-and-doccano": {
        "study.yml": "annotations: [p.jsonl, d.jsonl]\n",
        "p.jsonl": lines(
            {"text": t, "_input_hash": n, "accept": [a], "answer": "accept"} for n, t, a, _ in ROWS
        ),
        "d.jsonl": lines({"id": n, "text": t, "label": [b], "Comments": []} for n, t, _, b in ROWS),
    },
    "batches": {
        "study.yml": "annotations: c.csv\npredictions: [o.jsonl, a.jsonl]\n",
        "c.csv": CSV,
        "o.jsonl": lines(openai(n, a) for n, _, a, _ in ROWS),
        "a.jsonl": lines(anthropic(n, b) for n, _, _, b in ROWS),
    },
    "bio": {
        "study.yml": "annotations: {file: c.txt, format: bio, header: [text, gold, pred]}\n",
        "c.txt": "It O O\nmay B-h B-h\nwell I-h O\nrain O O\n\nSurely B-b I-b\nso O O\n",
    },
    "brat": {
        "study.yml": "annotations: [A, B]\n",
        **dict.fromkeys(["A/one.txt", "B/one.txt"], "It may well rain."),
        "A/one.ann": "T1\thedge 3 11\tmay well\nT2\tverb 12 16\train\nR1\tof Arg1:T1 Arg2:T2\n",
        "B/one.ann": "T1\thedge 3 6;12 16\tmay rain\n",
    },
    "webanno": {
        "study.yml": "annotations: [A, B]\n",
        "A/one.tsv": WEBANNO.format("hedge[1]", "hedge[1]|verb[2]"),
        "B/one.tsv": WEBANNO.format("hedge", "_"),
    },
}
EXAMPLES = [
    *("ben-and-gerry", "hedge-detector", "cefr-sp-counts"),
    *("dependencies", "stance-spans", "word-classes", "word-senses"),
]


def damaged(text, chance):
    for _ in range(chance.randint(1, 3)):
        at, rows = chance.randrange(len(text) + 1), text.split("\n")
        line, other = chance.randrange(len(rows)), chance.choice(rows)
        text = chance.choice(
            [
                text[:at],
                text[:at] + text[at + chance.randint(1, 12) :],
                text[:at] + chance.choice(PIECES) + text[at:],
                text[:at] + chance.choice(PIECES) + text[at + 1 :],
                "\n".join([*rows[:line], *rows[line + 1 :]]),
                "\n".join([*rows[:line], other, *rows[line:]]),
            ]
        )
    return text


@pytest.mark.slow
@pytest.mark.parametrize("name", [*STUDIES, *EXAMPLES])
def test_a_damaged_study_ends_in_results_or_a_message(name, write):
    if name in STUDIES:
        put(STUDIES[name])
    else:
        shutil.copytree(DATA / name, ".", dirs_exist_ok=True)
    files = {p: p.read_text("utf-8") for p in sorted(Path().rglob("*")) if p.is_file()}
    assert compute(["study.yml"], Options()).estimates
    for round_ in range(ROUNDS):
        chance = random.Random(f"{name} {round_}")
        path = chance.choice(list(files))
        path.write_bytes(damaged(files[path], chance).encode())
        try:
            assert json.loads(results_json(compute(["study.yml"], Options())))["estimates"]
        except InputError as error:
            assert len(str(error).split()) > 5
        except Exception as error:
            error.add_note(f"{path}, round {round_}: {path.read_bytes()[:600]!r}")
            raise
        path.write_text(files[path], "utf-8")
