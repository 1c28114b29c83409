"""Simulate a corpus of course reviews, a model's replies and three coders' sheets.

Run it with Python 3.11 or later; it needs no packages and always writes the same files:

    python scripts/simulate.py

Nothing here is real. The sentences are put together from the phrases below, and the rates of error
were chosen so that the model misses polite complaints and one coder takes them for suggestions.
"""

import csv
import hashlib
import random
from pathlib import Path

STUDY = Path(__file__).resolve().parent.parent
REVIEWS, SAMPLED, SEED = 2400, 260, 1
LABELS = ("praise", "complaint", "suggestion")
SHARES = {"campus": (0.60, 0.20, 0.20), "online": (0.42, 0.38, 0.20)}
SUBJECTS = ("algebra", "biology", "economics", "ethics", "history", "Latin", "physics", "syntax")
THINGS = ("lectures", "readings", "slides", "quizzes", "seminars", "exercises", "notes", "videos")
PHRASES = {
    "praise": (
        *("The {} were clear and well paced.", "I looked forward to the {}."),
        *("The {} helped me a lot.", "Great {}, week after week.", "I loved the {}."),
    ),
    "complaint": (
        *("The {} were a mess.", "The {} wasted my time.", "I could not follow the {} at all."),
    ),
    "polite complaint": (
        *("I am sure that others enjoyed the {}.", "The {} were not quite what I had hoped for."),
        "The {} were, let us say, ambitious.",
    ),
    "suggestion": (
        *("Please post the {} a day earlier.", "It would help to have shorter {}."),
        *("Could we have more {} next term?", "Try linking the {} to the exam."),
    ),
}
# For each kind of sentence, the chances of praise, complaint and suggestion.
CAREFUL = {
    "praise": (0.98, 0.01, 0.01),
    "complaint": (0.01, 0.98, 0.01),
    "polite complaint": (0.06, 0.90, 0.04),
    "suggestion": (0.02, 0.03, 0.95),
}
CODERS = {"A": CAREFUL, "B": CAREFUL, "C": CAREFUL | {"polite complaint": (0.05, 0.35, 0.60)}}
MODEL = CAREFUL | {"polite complaint": (0.65, 0.30, 0.05), "suggestion": (0.04, 0.01, 0.95)}


def write(name: str, columns: tuple[str, ...], rows: list[dict[str, str]]) -> None:
    (STUDY / name).parent.mkdir(exist_ok=True)
    with (STUDY / name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def main() -> None:
    chance, reviews = random.Random(SEED), []

    def labelled(rows: list[dict[str, str]], habits: dict[str, tuple[float, ...]]) -> list[dict]:
        return [row | {"label": chance.choices(LABELS, habits[row["kind"]])[0]} for row in rows]

    for number in range(1, REVIEWS + 1):
        subset = chance.choice(list(SHARES))
        kind = chance.choices(LABELS, SHARES[subset])[0]
        if kind == "complaint" and chance.random() < 0.5:
            kind = "polite complaint"
        topic = f"{chance.choice(SUBJECTS)} {chance.choice(THINGS)}"
        text = chance.choice(PHRASES[kind]).format(topic)
        reviews.append({"id": f"r{number}", "subset": subset, "text": text, "kind": kind})
    write("corpus.csv", ("id", "subset", "text"), reviews)
    write("replies.csv", ("id", "subset", "label"), labelled(reviews, MODEL))
    # The order in which `reportgen sample` draws, with its default seed.
    reviews.sort(key=lambda row: hashlib.sha256(f"0:{row['id']}".encode()).digest())
    for coder, habits in CODERS.items():
        sheet = labelled(reviews[:SAMPLED], habits)
        write(f"returned/{coder}.csv", ("id", "subset", "text", "label"), sheet)


if __name__ == "__main__":
    main()
