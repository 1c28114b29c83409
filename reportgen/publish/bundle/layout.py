"""Format 1: a bundle's file names and JSON keys. Add to them, but change none.

The fields of `Rater` and `Plan` are such keys too.
"""

from dataclasses import fields
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from reportgen.model.ratings import Rater
from reportgen.model.scheme import Level, Scheme
from reportgen.model.settings import Consensus, IntervalMethod, Plan
from reportgen.publish.archive import ArchiveError
from reportgen.read.config.spec import TaskName

FORMAT = 1
MANIFEST, RESULTS, SETTINGS = "bundle.json", "results.json", "data/settings.json"
ESTIMATES = "estimates.csv"
ITEMS, RATINGS = "data/items.csv", "data/ratings.csv"
TREES, SPANS, TOKENS = "data/trees.csv", "data/spans.csv", "data/tokens.csv"
COVERAGE, RANGES = "data/coverage.csv", "data/ranges.csv"
PROBABILITIES = "data/probabilities.csv"
RATER_COLUMNS = ("rater", "role", "round", "run")


def _in_full(kind: Any) -> BeforeValidator:
    """Refuses a record that lacks a key, which would otherwise take the field's default."""

    def checked(given: Any) -> Any:
        for field in fields(kind) if isinstance(given, dict) else ():
            if field.name not in given:
                raise ValueError(f'it lacks the key "{field.name}"')
        return given

    return BeforeValidator(checked)


StoredRater = Annotated[Rater, _in_full(Rater)]
StoredPlan = Annotated[Plan, _in_full(Plan)]


class Record(BaseModel):
    """Unknown keys are passed over, so that a later release can add some within one format."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, from_attributes=True)


class Version(Record):
    """The one key that every format has."""

    format: int


class Manifest(Version):
    """What made the bundle, and the checksum of each file.

    `complete` says that it states every estimate that this version computes. The first release
    did not say so, and later ones of the same version compute more.
    """

    made_with: dict[str, str]
    sha256: dict[str, str]
    complete: bool = False


class VariableRecord(Record):
    """At level `set`, each label stands for the set at its place in `sets`, made of `elements`."""

    name: str
    level: Level
    labels: list[str]
    declared: bool
    elements: list[str]
    sets: list[list[str]]
    plan: StoredPlan
    raters: list[StoredRater]
    distances: list[tuple[str, str, Annotated[float, Field(ge=0, le=1)]]] = []
    groups: list[str] | None = None
    """Given for an attribute of spans, whose items are the ranges."""

    @classmethod
    def of(cls, scheme: Scheme, **others: Any) -> Self:
        sets = [[scheme.elements[code] for code in sorted(codes)] for codes in scheme.members]
        return cls(**vars(scheme), sets=sets, **others)

    def scheme(self) -> Scheme:
        code = {element: place for place, element in enumerate(self.elements)}
        if any(element not in code for chosen in self.sets for element in chosen):
            raise ArchiveError(f"in {SETTINGS}, a set holds something that is no element")
        members = tuple(frozenset(map(code.__getitem__, chosen)) for chosen in self.sets)
        labels, distances = tuple(self.labels), tuple(self.distances)
        return Scheme(labels, self.level, self.declared, {}, tuple(code), members, distances)


class SpansRecord(VariableRecord):
    """The scheme of spans, and what their offsets count."""

    unit: Literal["character", "token"]


class TreesRecord(Record):
    """The relations, tags and raters of dependency trees."""

    relations: list[str]
    tags: list[str]
    plan: StoredPlan
    raters: list[StoredRater]


class IntervalRecord(Record):
    """How intervals were computed."""

    method: IntervalMethod
    confidence: float = Field(gt=0, lt=1)
    resamples: int = Field(ge=100, le=100_000)
    seed: int = Field(ge=0)
    revision: int = Field(default=1, ge=1)


class SettingsRecord(Record):
    """Every list is in the order that the analysis used."""

    task: TaskName
    consensus: Consensus
    intervals: IntervalRecord
    epsilon: float = Field(ge=0, le=1)
    random_sample: bool = False
    coders_known: bool
    unit: str | None = None
    rounds: list[str]
    models: list[str]
    splits: list[str]
    subsets: list[str]
    groups: list[str]
    variables: list[VariableRecord]
    trees: TreesRecord | None
    spans: SpansRecord | None


class EstimateRecord(Record):
    """One estimate of results.json."""

    id: str
    value: float | None
    low: float | None
    high: float | None
    interval: str | None
    n: int

    # What an estimate is about is in further keys, which are compared too.
    model_config = ConfigDict(extra="allow")


class MatrixRecord(Record):
    """One matrix of counts of results.json."""

    raters: list[str] | None
    rows: list[str]
    columns: list[str]
    counts: list[list[float]]

    model_config = ConfigDict(extra="allow")


class ResultsRecord(Record):
    """What `verify` compares of results.json."""

    estimates: list[EstimateRecord]
    matrices: list[MatrixRecord]
