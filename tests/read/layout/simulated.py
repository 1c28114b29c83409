"""Sheets with simulated labels and made-up headings, and the figure that each should give."""

import csv
import io
import math
import random
from collections import Counter
from dataclasses import dataclass, field

SCRIPTS = [
    ["ka", "lo", "mi", "ru", "sen", "tov", "bri", "dax", "ul", "fe", "zo", "nim"],
    ["ка", "ло", "ми", "ру", "сен", "тов", "бри", "да", "ул", "фе", "зо", "ним"],
    ["κα", "λο", "μι", "ρυ", "σεν", "τοβ", "δα", "φε", "ζο", "νιμ"],
    list("山川木林田中石井高本村松竹雨風空海星"),
    ["كا", "لو", "مي", "رو", "سن", "تو", "بر", "دا", "في", "زو"],
]


def alpha(columns):
    """Krippendorff's nominal α from its definition. Each column has a label or "" per item."""
    units = [
        labels for row in zip(*columns, strict=True) if len(labels := list(filter(None, row))) > 1
    ]
    totals = Counter(label for labels in units for label in labels)
    n = totals.total()
    observed = sum(
        sum(a != b for a in labels for b in labels) / (len(labels) - 1) for labels in units
    )
    expected = n * n - sum(count**2 for count in totals.values())
    return 1 - observed * (n - 1) / expected if expected else math.nan


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def as_rows(columns):
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


@dataclass
class Case:
    """Files, how they are named on the command line, and the values of one metric, in any order."""

    files: dict
    values: list
    metric: str = "krippendorff_alpha"
    options: dict = field(default_factory=dict)


class Project:
    """Coders of unequal skill, who label the same items with words or on a scale."""

    def __init__(self, seed, coders=None, kind=None, items=None):
        self.rng = rng = random.Random(seed)
        self.script, self.used = rng.choice(SCRIPTS), set()
        self.n = items or rng.choice([80, 80, 100, 150, 300])
        self.kind = kind or rng.choice(["words", "words", "binary", "digits", "scale"])
        size = {"words": rng.randint(3, 6), "scale": rng.choice([4, 5, 5, 7])}.get(self.kind, 2)
        numbers = [str(n + (self.kind == "scale")) for n in range(size)]
        self.labels = numbers if self.kind in ("scale", "digits") else self.words(size)
        self.weights = [rng.uniform(1, 2.5) for _ in self.labels]
        self.skill = rng.uniform(0.8, 0.9) if size == 2 else rng.uniform(0.7, 0.88)
        self.truth = self.draw()
        count = coders or rng.choice([2, 2, 2, 3, 3, 4, 5, 8])
        self.coders = {self.word(): self.coded() for _ in range(count)}
        start = rng.choice([1, 1, 101])
        self.ids = rng.choice(
            [
                [str(start + i) for i in range(self.n)],
                [f"{self.script[0]}{i:03}" for i in range(self.n)],
                [str(i) for i in rng.sample(range(10_000, 99_999), self.n)],
            ]
        )

    def word(self):
        while (
            word := "".join(self.rng.choices(self.script, k=self.rng.randint(2, 4)))
        ) in self.used:
            pass
        self.used.add(word)
        return word

    def words(self, count):
        return [self.word() for _ in range(count)]

    def draw(self):
        return self.rng.choices(self.labels, self.weights, k=self.n)

    def coded(self, truth=None):
        rng, labels = self.rng, self.labels
        skill = self.skill + rng.uniform(-0.05, 0.05)

        def slip(label):
            at = labels.index(label)
            near = labels[max(0, at - 1) : at + 2] if self.kind == "scale" else labels
            return rng.choice([other for other in near if other != label])

        return [label if rng.random() < skill else slip(label) for label in truth or self.truth]

    def texts(self):
        rng = self.rng
        return [
            " ".join("".join(rng.choices(self.script, k=2)) for _ in range(rng.randint(5, 14)))
            + "."
            for _ in range(self.n)
        ]

    def extras(self):
        """What real sheets hold beside ids and labels."""
        rng, n = self.rng, self.n
        genres, remarks, marks = self.words(rng.randint(2, 6)), self.words(3), self.words(2)
        makers = [
            self.texts,
            self.texts,
            lambda: rng.choices(genres, k=n),
            lambda: [str(rng.randint(40, 900)) for _ in range(n)],
            lambda: [str(rng.randint(2005, 2024)) for _ in range(n)],
            lambda: [str(rng.randint(18, 80)) for _ in range(n)],
            lambda: [f"2024-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}" for _ in range(n)],
            lambda: [rng.choice(remarks) if rng.random() < 0.1 else "" for _ in range(n)],
            lambda: [text if rng.random() < 0.15 else "" for text in self.texts()],
            lambda: [f"https://example.org/{rng.getrandbits(32):x}" for _ in range(n)],
            lambda: [marks[0]] * n,
            lambda: [f"{rng.random():.3f}" for _ in range(n)],
        ]
        return {self.word(): make() for make in rng.sample(makers[1:], rng.randint(0, 4))}

    def rows(self):
        return list(zip(*self.coders.values(), strict=True))

    def wide(self, before=(), after=(), foot=()):
        extras = list(self.extras().items())
        cut = self.rng.randint(0, len(extras))
        columns = [(self.word(), self.ids), *extras[:cut]]
        columns += [(self.word(), cells) for cells in before] + list(self.coders.items())
        columns += [(self.word(), cells) for cells in after] + extras[cut:]
        rows = as_rows(dict(columns))
        for name, figure in foot:
            rows.append(
                [name, *(figure(self.coders[c]) if c in self.coders else "" for c in rows[0][1:])]
            )
        return self.case({"c.csv": as_csv(rows)})

    def case(self, files, variables=None):
        return Case(files, [alpha(list(coders.values())) for coders in variables or [self.coders]])

    def settled(self):
        """The agreed label, and the true one where the coders differ."""
        return [
            row[0] if len(set(row)) == 1 else true
            for row, true in zip(self.rows(), self.truth, strict=True)
        ]

    def codebook(self, shared=0):
        """Each variable's coders' columns, by its name. Some first items may have one truth."""
        count = self.rng.randint(2, 4)
        truths = {self.word(): self.truth[:shared] + self.draw()[shared:] for _ in range(count)}
        return {
            name: {coder: self.coded(truth) for coder in self.coders}
            for name, truth in truths.items()
        }

    def scored(self, columns, replies):
        gold = {"id": self.ids, "label": self.truth}
        files = {
            "g.csv": as_csv(as_rows(gold)),
            "m.csv": as_csv(as_rows({"id": self.ids} | columns)),
        }
        right = sum(a == b for a, b in zip(replies, self.truth, strict=True)) / self.n
        return Case(files, [right], "accuracy", {"gold": "g.csv", "predictions": ("m.csv",)})


# Honest sheets: each should be read right, and draw no warning.


def column_per_coder(seed):
    return Project(seed).wide()


def with_gaps(seed):
    project = Project(seed)
    for name, labels in project.coders.items():
        project.coders[name] = ["" if project.rng.random() < 0.1 else label for label in labels]
    return project.wide()


def changing_pairs(seed):
    project = Project(seed, coders=5 + seed % 3)
    chosen = [project.rng.sample(list(project.coders), 2 + seed % 2) for _ in project.ids]
    for name, labels in project.coders.items():
        project.coders[name] = [x * (name in who) for x, who in zip(labels, chosen, strict=True)]
    return project.wide()


def with_a_flag_in_other_words(seed):
    project = Project(seed)
    marks = project.words(2)
    return project.wide(after=[[marks[len(set(row)) > 1] for row in project.rows()]])


def row_per_rating(seed):
    project = Project(seed)
    about = {project.word(): project.ids} | project.extras()
    names = list(project.coders) if seed % 3 else [str(n + 1) for n in range(len(project.coders))]
    rows = [
        [
            *(cells[i] for cells in about.values()),
            name,
            labels[i],
            f"2024-03-01 10:{i % 60:02}:{project.rng.randint(0, 59):02}",
        ]
        for name, labels in zip(names, project.coders.values(), strict=True)
        for i in range(project.n)
    ]
    project.rng.shuffle(rows)
    return project.case({"c.csv": as_csv([[*about, *project.words(3)], *rows])})


def sheet_per_coder(seed):
    project = Project(seed)
    about, heading = {project.word(): project.ids} | project.extras(), project.word()
    tables = {name: as_rows(about | {heading: labels}) for name, labels in project.coders.items()}
    if seed % 4 == 0:
        return project.case({"c.xlsx": tables})
    return project.case({f"{name}.csv": as_csv(rows) for name, rows in tables.items()})


def row_per_coder_and_item(seed):
    project = Project(seed)
    codebook = project.codebook()
    rows = [
        [item, coder, *(columns[coder][i] for columns in codebook.values())]
        for coder in project.coders
        for i, item in enumerate(project.ids)
    ]
    header = [project.word(), "coder", *codebook]
    return project.case({"c.csv": as_csv([header, *rows])}, codebook.values())


def codebook_with_unnamed_coders(seed):
    case = row_per_coder_and_item(seed)
    return Case({"c.csv": case.files["c.csv"].replace(",coder,", ",xq,", 1)}, case.values)


def row_per_answer(seed):
    project = Project(seed, coders=2 + seed % 2)
    codebook = project.codebook()
    rows = [
        [item, coder, variable, labels[i]]
        for i, item in enumerate(project.ids)
        for variable, columns in codebook.items()
        for coder, labels in columns.items()
    ]
    return project.case({"c.csv": as_csv([project.words(4), *rows])}, codebook.values())


def predictions(seed):
    project = Project(seed)
    replies = project.coded()
    return project.scored(project.extras() | {project.word(): replies}, replies)


def predictions_beside_gold(seed):
    project = Project(seed)
    replies = project.coded()
    return project.scored({project.word(): project.truth, "prediction": replies}, replies)


HONEST = [
    column_per_coder,
    with_gaps,
    changing_pairs,
    with_a_flag_in_other_words,
    row_per_rating,
    sheet_per_coder,
    row_per_coder_and_item,
    codebook_with_unnamed_coders,
    row_per_answer,
    predictions,
    predictions_beside_gold,
]


# Traps: each should be read right, or draw a warning or a refusal.


def consensus(seed):
    project = Project(seed)
    return project.wide(after=[project.settled()])


def copy_of_a_coder(seed):
    project = Project(seed)
    return project.wide(after=[next(iter(project.coders.values()))])


def majority(seed):
    project = Project(seed)
    return project.wide(after=[[Counter(row).most_common(1)[0][0] for row in project.rows()]])


def tie_breaker(seed):
    project = Project(seed, coders=2)
    third = zip(project.coded(), project.rows(), strict=True)
    return project.wide(after=[[label if len(set(row)) > 1 else "" for label, row in third]])


def consensus_sheet(seed):
    project = Project(seed)
    key, heading = project.words(2)
    columns = project.coders | {project.word(): project.settled()}
    return project.case(
        {"c.xlsx": {n: as_rows({key: project.ids, heading: c}) for n, c in columns.items()}}
    )


def flag(seed):
    project = Project(seed, kind=random.Random(seed).choice(["binary", "digits"]))
    return project.wide(after=[[project.labels[len(set(row)) > 1] for row in project.rows()]])


def property_of_the_item(seed):
    project = Project(seed, kind=random.Random(seed).choice(["binary", "digits", "scale"]))
    return project.wide(before=[project.draw() for _ in range(1 + (seed % 4 == 0))])


def mean_of_the_coders(seed):
    project = Project(seed, kind="scale")
    figure = (lambda row: f"{sum(row) / len(row):.3g}") if seed % 2 else (lambda row: str(sum(row)))
    return project.wide(after=[[figure(list(map(int, row))) for row in project.rows()]])


def coder_who_abbreviates(seed):
    project = Project(seed, kind=random.Random(seed).choice(["binary", "words"]))
    case = project.case({})
    short = dict(zip(project.labels, "PQRSTU", strict=False))
    last = list(project.coders)[-1]
    project.coders[last] = [short[label] for label in project.coders[last]]
    return Case(project.wide().files, case.values)


def missing_code(seed):
    project = Project(seed, kind="scale")
    labels = project.rng.choice(list(project.coders.values()))
    gaps, code = (
        project.rng.sample(range(project.n), project.rng.randint(1, 6)),
        project.rng.choice(["99", "-99", "999", "9", "-1"]),
    )
    for gap in gaps:
        labels[gap] = ""
    values = project.case({}).values
    for gap in gaps:
        labels[gap] = code
    return Case(project.wide().files, values)


def row_of_means(seed):
    project = Project(seed, kind="scale")
    return project.wide(
        foot=[(project.word(), lambda labels: f"{sum(map(int, labels)) / len(labels):.2f}")]
    )


def ticks(seed):
    project = Project(seed, kind="binary")
    values = project.case({}).values
    for name, labels in project.coders.items():
        project.coders[name] = ["x" * (label == project.labels[0]) for label in labels]
    return Case(project.wide().files, values)


def variables_side_by_side(seed):
    project = Project(seed, coders=2 + seed % 2)
    codebook = project.codebook().values()
    project.coders = {project.word(): c for columns in codebook for c in columns.values()}
    return project.case(project.wide().files, codebook)


def grid(seed, shared=0.0):
    project = Project(seed, coders=2 + seed % 2)
    codebook = project.codebook(int(shared * project.n))
    form = project.rng.choice(["{0}_{1}", "{1} {0}", "{0} ({1})"])
    project.coders = {
        form.format(v, coder): c for v in codebook for coder, c in codebook[v].items()
    }
    return project.case(project.wide().files, codebook.values())


def grid_of_related_variables(seed):
    return grid(seed, shared=0.65)


def row_per_coder(seed):
    project = Project(seed)
    rows = [[name, *labels] for name, labels in project.coders.items()]
    return project.case({"c.csv": as_csv([project.words(project.n + 1), *rows])})


def sheets_keep_the_sources_label(seed):
    project = Project(seed)
    heading = project.word()
    tables = {
        n: {"id": project.ids, "label": project.truth, heading: c}
        for n, c in project.coders.items()
    }
    return project.case({f"{name}.csv": as_csv(as_rows(table)) for name, table in tables.items()})


def predictions_keep_gold(seed):
    project = Project(seed)
    replies = project.coded()
    heading = "label" if seed % 2 else project.word()
    return project.scored({heading: project.truth, project.word(): replies}, replies)


def one_coder_ticks(seed):
    project = Project(seed, kind="binary")
    values, last = project.case({}).values, list(project.coders)[-1]
    project.coders[last] = [x * (x == project.labels[0]) for x in project.coders[last]]
    return Case(project.wide().files, values)


def coder_entered_twice(seed):
    project = Project(seed, coders=2)
    values, (first, second) = project.case({}).values, project.coders
    project.coders[second] = project.coders[first]
    return Case(project.wide().files, values)


def second_pass(seed):
    project = Project(seed)
    name, labels = next(iter(project.coders.items()))
    again = [
        x if project.rng.random() < 0.8 else y for x, y in zip(labels, project.coded(), strict=True)
    ]
    columns = {project.word(): project.ids, **project.coders, f"{name} {project.word()}": again}
    return project.case({"c.csv": as_csv(as_rows(columns))})


def sheet_in_numbers(seed):
    project = Project(seed, coders=3, kind="words")
    (key, heading), last = project.words(2), list(project.coders)[-1]
    columns = project.coders | {last: [project.labels.index(x) for x in project.coders[last]]}
    return project.case(
        {"c.xlsx": {n: as_rows({key: project.ids, heading: c}) for n, c in columns.items()}}
    )


def variables_below_each_other(seed):
    project = Project(seed)
    codebook = project.codebook()
    rows = [
        [item, variable, *(labels[i] for labels in columns.values())]
        for variable, columns in codebook.items()
        for i, item in enumerate(project.ids)
    ]
    header = [*project.words(2), *project.coders]
    return project.case({"c.csv": as_csv([header, *rows])}, codebook.values())


def ids_on_first_rows_only(seed):
    project = Project(seed)
    rows = [
        [item * (nth == 0), coder, labels[i]]
        for i, item in enumerate(project.ids)
        for nth, (coder, labels) in enumerate(project.coders.items())
    ]
    rows = [row[::-1] for row in rows] if seed % 2 else rows
    return project.case({"c.csv": as_csv([project.words(3), *rows])})


TRAPS = [
    consensus,
    copy_of_a_coder,
    majority,
    tie_breaker,
    consensus_sheet,
    flag,
    property_of_the_item,
    mean_of_the_coders,
    coder_who_abbreviates,
    missing_code,
    row_of_means,
    ticks,
    variables_side_by_side,
    grid,
    grid_of_related_variables,
    row_per_coder,
    sheets_keep_the_sources_label,
    predictions_keep_gold,
    one_coder_ticks,
    coder_entered_twice,
    second_pass,
    sheet_in_numbers,
    variables_below_each_other,
    ids_on_first_rows_only,
]
