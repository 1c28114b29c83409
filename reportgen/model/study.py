"""Everything that was read, in a form that no longer depends on the files."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from reportgen.model.arrays import Ints, Texts
from reportgen.model.guesses import Guesses
from reportgen.model.notices.base import Notice
from reportgen.model.ratings import CodedRatings, Probabilities, Rater, Role
from reportgen.model.scheme import Scheme
from reportgen.model.settings import Plan, Settings
from reportgen.model.spans import Spans
from reportgen.model.trees import Trees

TASK_NAMES = ["categories", "senses", "tokens", "dependencies", "spans"]
"""The values of `task` in a study file. Registering a task adds its name."""


@dataclass(frozen=True, eq=False)
class Factor:
    """A property of the items: for each a position in `names`, or `MISSING`."""

    codes: Ints
    names: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Items:
    """What is known of each item beside its ratings. Ids repeat only across splits and subsets.

    `occurrence` is set where the files gave no ids and these are made up. It numbers, from 1, the
    items that share a text, a split and a subset.
    """

    ids: Texts
    texts: Texts | None = None
    group: Factor | None = None
    subset: Factor | None = None
    split: Factor | None = None
    notes: Mapping[int, str] = field(default_factory=dict)
    occurrence: Ints | None = None

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def group_codes(self) -> Ints | None:
        return self.group.codes if self.group else None


@dataclass(frozen=True, eq=False)
class Variable:
    """One question asked of the items, with the answers of coders, gold and models.

    `invalid_replies` keeps the text of each invalid reply, by rater code and item, and
    `probabilities` are by rater code. A variable has
    `items` of its own where it is an attribute of spans: the ranges that several raters marked.
    """

    name: str
    ratings: CodedRatings
    plan: Plan = field(default_factory=Plan)
    invalid_replies: Mapping[tuple[int, int], str] = field(default_factory=dict)
    items: Items | None = None
    probabilities: Mapping[int, Probabilities] = field(default_factory=dict)

    @property
    def scheme(self) -> Scheme:
        return self.ratings.scheme


@dataclass(frozen=True)
class Model:
    """What the authors declared of a model, its prompt's text, and their notes by item.

    It is `named` where the authors gave the name, and not a file, sheet or column.
    """

    name: str
    about: Mapping[str, str] = field(default_factory=dict)
    prompt: str | None = None
    notes: Mapping[int, str] = field(default_factory=dict)
    named: bool = False
    on_one_gold_file: bool = False
    """It answered exactly the items of one gold file, so that the others are of another split."""


@dataclass(frozen=True)
class Prose:
    """The authors' own Markdown. `attachments` are the local files that it links, by link."""

    name: str
    markdown: str
    attachments: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def is_template(self) -> bool:
        """Whether it can quote the results."""
        return self.name.lower().endswith(".md.j2")

    @property
    def published_name(self) -> str:
        return self.name[: -len(".j2")] if self.is_template else self.name


@dataclass(frozen=True)
class SourceAccount:
    """What became of every row of one file or sheet.

    `file` is never an absolute path. `columns` pairs each column's name with its role, which may
    be "ignored". `skipped` counts rows by a short reason such as "empty", and `rows` includes
    them. `ratings` counts the labels taken, and `blanks` the places that held none.

    A table also gives a code for the reason of each column's role, and its first rows, less the
    cells of unused columns: those may hold anything, and were never meant for a report.
    """

    file: str
    sheet: str | None
    format: str
    checksum: str
    columns: tuple[tuple[str, str], ...]
    rows: int
    skipped: Mapping[str, int]
    ratings: int
    blanks: int
    reasons: tuple[str, ...] = ()
    first_rows: tuple[tuple[str, ...], ...] = ()


Clue = Literal["name", "address", "link", "file"]


@dataclass(frozen=True)
class Occurrence:
    """Text that may give someone away in a shared study, and the places where it stood.

    It was left there if it has no `alias`. `context` holds the words around it, to judge it by.
    """

    text: str
    alias: str | None
    clue: Clue
    places: tuple[str, ...]
    context: str = ""


@dataclass(frozen=True, eq=False)
class Study:
    """The items, the ratings and the authors' writing of one annotation project.

    `rounds` and `models` are in the order given. `about` holds what the authors declared.
    `other_coders` are named in the files but not used, and `audit` lists what was replaced for
    sharing. Both are for the authors' eyes, and go into no output.

    Where only counts were given, `coders_known` is false and the coders are made up.

    With the tasks `tokens` and `dependencies` the items are words, and each variable is a column
    of tags; the labels of one such as `lemma` are users' text. `dependencies` adds `trees`.
    With `spans` the items are documents, and variables label those or describe the spans.
    """

    items: Items
    variables: tuple[Variable, ...]
    title: str | None = None
    task: str = "categories"
    rounds: tuple[str, ...] = ()
    models: tuple[Model, ...] = ()
    about: Mapping[str, str] = field(default_factory=dict)
    guidelines: Prose | None = None
    pages: tuple[Prose, ...] = ()
    settings: Settings = field(default_factory=Settings)
    sources: tuple[SourceAccount, ...] = ()
    notices: tuple[Notice, ...] = ()
    coders_known: bool = True
    guesses: Guesses = field(default_factory=Guesses)
    trees: Trees | None = None
    spans: Spans | None = None
    other_coders: tuple[str, ...] = ()
    audit: tuple[Occurrence, ...] = field(default=(), repr=False)

    @property
    def writing(self) -> list[Prose]:
        """The authors' pages, and then their guidelines."""
        return [*self.pages, *filter(None, [self.guidelines])]

    @property
    def structures(self) -> dict[str, Trees | Spans]:
        """What it holds beside the variables, by the name of its field."""
        return {name: one for name, one in vars(self).items() if isinstance(one, Trees | Spans)}

    @property
    def raters(self) -> list[Rater]:
        """Of every variable, tree and span; one who gave several of those is listed for each."""
        of_labels = [rater for variable in self.variables for rater in variable.ratings.raters]
        return [*of_labels, *(rater for one in self.structures.values() for rater in one.raters)]

    def names_of(self, role: Role) -> list[str]:
        return list(dict.fromkeys(rater.name for rater in self.raters if rater.role == role))

    def with_raters(self, change: Callable[[Rater], Rater]) -> Study:
        """The same study with each of its raters changed, as when they get another name."""
        variables = tuple(
            replace(
                one, ratings=replace(one.ratings, raters=tuple(map(change, one.ratings.raters)))
            )
            for one in self.variables
        )
        trees, spans = self.trees, self.spans
        if trees:
            parses = tuple(replace(one, rater=change(one.rater)) for one in trees.parses)
            trees = replace(trees, parses=parses)
        if spans:
            markings = tuple(replace(one, rater=change(one.rater)) for one in spans.markings)
            spans = replace(spans, markings=markings)
        return replace(self, variables=variables, trees=trees, spans=spans)

    @property
    def schemes(self) -> list[Scheme]:
        return [one.scheme for one in (*self.variables, self.spans) if one]
