"""Simulated studies of any size, as files. Each function returns the arguments that name them.

python -m tests.benchmarks.inputs NAME SIZE FOLDER
"""

import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd

LABELS = np.array(["hedge", "booster", "neutral"])
TAGS = np.array(["NOUN", "VERB", "ADJ", "ADV", "DET", "ADP", "PRON", "PUNCT"])
RELATIONS = np.array(["nsubj", "obj", "amod", "compound", "det", "case", "advmod", "obl"])
WORDS = ["the", "a", "results", "may", "clearly", "suggest", "that", "effect", "is", "small"]
SENTENCE = 20
random = np.random.default_rng(0)


def noisy(truth, size):
    return np.where(random.random(len(truth)) < 0.8, truth, random.integers(size, size=len(truth)))


def sheet(n, rate, models=1, coders=2, **columns):
    """Coders, gold and models, whose labels `rate` makes from the truth."""
    phrases = [" ".join(words) for words in random.choice(WORDS, (1000, 12))]
    texts = [f"{phrases[i % 1000]} {i}." for i in range(n)]
    truth = random.integers(1000, size=n)
    people = {name: rate(truth) for name in [*(f"Coder {c}" for c in range(coders)), "gold"]}
    coding = pd.DataFrame({"id": range(n), "text": texts, **columns, **people})
    coding.to_csv("coding.csv", index=False)
    options = []
    for name in (f"model{model}.csv" for model in range(models)):
        pd.DataFrame({"id": range(n), "label": rate(truth)}).to_csv(name, index=False)
        options += ["--pred", name]
    return options


def categories(n, **options):
    return ["coding.csv", *sheet(n, lambda truth: LABELS[noisy(truth % 3, 3)], **options)]


def codebook(variables, n=200):
    """Two coders and a model, on so many variables."""
    truth = {f"v{v}": random.integers(3, size=n) for v in range(variables)}
    for name in ("A", "B", "model"):
        given = {variable: LABELS[noisy(codes, 3)] for variable, codes in truth.items()}
        pd.DataFrame({"id": range(n), **given}).to_csv(f"{name}.csv", index=False)
    sources = "annotations: [A.csv, B.csv]\npredictions: model.csv\n"
    Path("study.yml").write_text(f"{sources}variables: [{', '.join(truth)}]\n")
    return ["study.yml"]


def six_models(n):
    return categories(n, models=6, coders=3)


def numbers(n):
    def rate(truth):
        return (truth / 10 + random.normal(0, 8, n)).round(1)

    return ["coding.csv", "--level", "interval", *sheet(n, rate, coders=3)]


def sets(n):
    def rate(truth):
        first, second = (LABELS[noisy(part % 3, 3)] for part in (truth, truth // 3))
        return np.char.add(np.char.add(first, "|"), second)

    return ["coding.csv", "--level", "set", *sheet(n, rate)]


def crowd(n):
    item = np.repeat(np.arange(n), 5)
    worker = (random.integers(n // 50, size=n)[item] + np.tile(np.arange(5), n)) % (n // 50)
    label = LABELS[noisy(random.integers(3, size=n)[item], 3)]
    pd.DataFrame({"item": item, "worker": worker, "label": label}).to_csv("crowd.csv", index=False)
    return ["crowd.csv"]


def senses(n):
    """A hundred uses of each word."""
    Path("study.yml").write_text("task: senses\nannotations: coding.csv\n")
    words = [f"word{i // 100}" for i in range(n)]
    return ["study.yml", *sheet(n, lambda truth: noisy(truth % 4, 4), lemma=words)]


def trees(n):
    """Gold and a parser, on words with thousands of different lemmas."""
    place, lemma = np.arange(n) % SENTENCE, random.zipf(1.3, n) % 20_000
    head = (place * random.random(n)).astype(int) + (place > 0)
    tag, relation = random.integers(8, size=(2, n))
    for name, errs in (("gold", lambda truth, size: truth), ("parser", noisy)):
        heads = np.where(errs(0 * place, 2), place, head)
        named = np.where(place, RELATIONS[errs(relation, 8)], "root")
        rows = zip(place, lemma, errs(lemma, 20_000), TAGS[errs(tag, 8)], heads, named, strict=True)
        Path(f"{name}.conllu").write_text(
            "".join(
                f"{i + 1}\tw{form}\tw{own}\t{upos}\t_\t_\t{to}\t{how}\t_\t_\n"
                + "\n" * int(i == SENTENCE - 1)
                for i, form, own, upos, to, how in rows
            )
        )
    return ["--gold", "gold.conllu", "--pred", "parser.conllu"]


def spans(n):
    """Two coders, gold and a model, with a span in about every six words."""
    tags = np.array([*(f"{edge}-{label}" for edge in "BI" for label in LABELS), *"O" * 24])
    truth, words = random.integers(len(tags), size=n), random.choice(WORDS, n)
    ends = ["\n" + "\n" * (i % SENTENCE == SENTENCE - 1) for i in range(n)]
    for name in ("A", "B", "gold", "model"):
        rows = zip(words, tags[noisy(truth, len(tags))], ends, strict=True)
        Path(f"{name}.bio").write_text("".join(f"{word}\t{tag}{end}" for word, tag, end in rows))
    return ["A.bio", "B.bio", "--gold", "gold.bio", "--pred", "model.bio"]


if __name__ == "__main__":
    job, size, folder = sys.argv[1:]
    os.chdir(folder)
    print(*globals()[job](int(size)))
