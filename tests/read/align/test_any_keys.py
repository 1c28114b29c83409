"""However a study's files are keyed, cut and sorted, they are matched rightly or it is said.

`python -m tests.read.align.test_any_keys FIRST_SEED COUNT` prints the outcomes of other seeds.
"""

import contextlib
import sys
import tempfile
from collections import Counter

import pytest

from reportgen.model.errors import InputError
from reportgen.publish.report import compute
from reportgen.read import Options
from tests.read.layout.simulated import Project, alpha, as_csv
from tests.read.studies import write


class Files:
    """Tables of one project, which all have its key, or all its texts, or both."""

    def __init__(self, seed):
        self.project = project = Project(seed, coders=2 + seed % 2, items=120)
        rng = self.rng = project.rng
        self.shared = rng.choice(["key", "key", "text", "key and text"])
        self.headings = {"key": rng.choice([project.word(), "id"]), "text": project.word()}
        self.label, self.texts = project.word(), project.texts()
        self.renames, self.shuffles = rng.random() < 0.25, rng.random() < 0.7
        self.extra = {project.word(): rng.choices(project.words(3), k=project.n)}

    def save(self, name, labels, items):
        rng, project = self.rng, self.project
        cells = {"key": project.ids, "text": self.texts}
        roles = [role for role in cells if role in self.shared or rng.random() < 0.4]
        columns = {project.word() if self.renames else self.headings[r]: cells[r] for r in roles}
        columns |= (self.extra if rng.random() < 0.3 else {}) | {self.label: labels}
        items = rng.sample(items, len(items)) if self.shuffles else items
        rows = ([cells[item] for cells in columns.values()] for item in items)
        write({name: as_csv([columns, *rows])})
        return name

    def items(self):
        """All, or about three quarters."""
        share = self.rng.choice([1, 1, 0.75])
        return [item for item in range(self.project.n) if self.rng.random() < share]


def coders(files):
    given = {name: files.items() for name in files.project.coders}
    names = [files.save(f"{n}.csv", labels, given[n]) for n, labels in files.project.coders.items()]
    columns = [
        [label * (item in given[name]) for item, label in enumerate(labels)]
        for name, labels in files.project.coders.items()
    ]
    return names, Options(), "krippendorff_alpha", alpha(columns)


def gold_and_replies(files):
    project, everything = files.project, list(range(files.project.n))
    pieces = files.rng.choice([[everything], [everything[:50], everything[50:]]])
    gold = [files.save(f"g{n}.csv", project.truth, piece) for n, piece in enumerate(pieces)]
    replies, answered = project.coded(), files.rng.choice([everything, *pieces])
    options = Options(gold=tuple(gold), predictions=(files.save("m.csv", replies, answered),))
    right = sum(replies[item] == project.truth[item] for item in answered)
    return [], options, "accuracy", right / len(answered)


def outcome(kind, seed):
    inputs, options, metric, value = kind(Files(seed))
    try:
        results = compute(inputs, options)
    except InputError:
        return "refused"
    if results.warnings:
        return "warned"
    return "right" if results.get(metric).value == pytest.approx(value) else "silently wrong"


@pytest.mark.slow
@pytest.mark.parametrize("kind", [coders, gold_and_replies])
def test_no_matching_is_wrong_in_silence_and_few_draw_a_warning(kind):
    found = Counter(outcome(kind, seed) for seed in [*range(48), 609, 647])
    assert not found["silently wrong"] and found["right"] >= 45, found


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:3])
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for kind in (coders, gold_and_replies):
            found = {seed: outcome(kind, seed) for seed in range(first, first + count)}
            print(kind.__name__, Counter(found.values()))
            print({seed: how for seed, how in found.items() if how != "right"})
