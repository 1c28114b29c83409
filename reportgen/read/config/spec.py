"""The keys of a study file. Every scalar arrives as text."""

from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)
from pydantic_core import PydanticCustomError

from reportgen.model.scheme import Level
from reportgen.model.settings import Consensus, IntervalMethod, IntervalSettings, Settings
from reportgen.model.study import TASK_NAMES
from reportgen.read.files.place import suggestion

Kind = Literal["annotations", "gold", "predictions"]


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _as_sources(value: Any) -> Any:
    return [{"file": entry} if isinstance(entry, str) else entry for entry in as_list(value)]


def _as_mapping(value: Any) -> Any:
    """A list of names, as a mapping in which nothing is said of them."""
    if isinstance(value, str):
        value = [name.strip() for name in value.split(",")]
    if not isinstance(value, list):
        return value
    mapping: dict[str, Any] = {}
    for entry in value:
        if not isinstance(entry, str | dict):
            return value
        for name, said in ({entry: ""} if isinstance(entry, str) else entry).items():
            if name in mapping:
                raise ValueError(f'"{name}" is listed twice')
            mapping[name] = said
    return mapping


def _as_statement(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_as_statement(said)}" for key, said in value.items())
    if isinstance(value, list):
        return ", ".join(map(_as_statement, value))
    return {"true": "yes", "false": "no"}.get(value.casefold(), value.strip())


def _as_delimiter(value: Any) -> Any:
    mark = {"tab": "\t", "\\t": "\t", "space": " "}.get(str(value).casefold(), value)
    if not isinstance(mark, str) or len(mark) != 1 or mark in '"\\\r\n':
        raise ValueError('write tab, space or one character, such as ";"')
    return mark


def _as_distances(value: Any) -> Any:
    is_nested = all(isinstance(line, list) for line in as_list(value))
    lines = value if is_nested else [value]
    if not all(isinstance(line, list) and len(line) == 3 for line in lines):
        raise ValueError("list two labels and their distance, as in [example, evidence, 0.25]")
    return lines


Names = Annotated[list[str], BeforeValidator(as_list)]
Statement = Annotated[str, BeforeValidator(_as_statement)]


class HeadingsByRater(list[str]):
    """The headings of a role's columns, where a mapping gave each column's rater too."""

    raters: list[str]


def _with_raters(given: Any, as_names: ValidatorFunctionWrapHandler) -> Any:
    if not isinstance(given, dict):
        return as_names(given)
    headings = HeadingsByRater(as_names(list(given.values())))
    headings.raters = list(given)
    return headings


class KnownKeys(BaseModel):
    """Known keys only. A key with nothing after it is as if left out."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given or {}
        for key in given:
            if key not in cls.model_fields:
                context = {"key": key, "advice": suggestion(key, cls.model_fields)}
                raise PydanticCustomError("unknown_key", "unknown key", context)
        return {key: value for key, value in given.items() if value != ""}


class SourceSpec(KnownKeys):
    """A file, folder or pattern, and what is stated of it."""

    file: str
    sheet: str | None = None
    encoding: str | None = None
    delimiter: Annotated[str | None, BeforeValidator(_as_delimiter)] = None
    format: str | None = None
    header: Names | None = None
    columns: dict[str, Annotated[Names, WrapValidator(_with_raters)]] = {}
    unnamed: bool = False
    name: str | None = None
    split: str | None = None
    round: str | None = None
    run: str | None = None
    subset: str | None = None
    order: Names = []

    @property
    def named_columns(self) -> list[str]:
        """The headings under `columns`, whatever their roles."""
        return [name for names in self.columns.values() for name in names]


class PredictionSpec(SourceSpec):
    """A source of a model's replies."""

    about: dict[str, Statement] = {}


class PlanSpec(KnownKeys):
    """The keys under `plan`."""

    metric: str | None = None
    target: float | None = None
    positive: str | None = None


class VariableSpec(KnownKeys):
    """The keys that describe one variable."""

    labels: Annotated[dict[str, Statement], BeforeValidator(_as_mapping)] = {}
    level: Level = "nominal"
    aliases: dict[str, str] = {}
    missing: Names = []
    distances: Annotated[list[tuple[str, str, float]], BeforeValidator(_as_distances)] = []
    blank: str | None = None
    separator: str | None = None
    plan: PlanSpec = Field(default_factory=PlanSpec)


class AboutSpec(KnownKeys):
    """The keys under `about`."""

    authors: Statement | None = None
    description: Statement | None = None
    unit: Statement | None = None
    guidelines: str | None = None
    sampling: Statement | None = None
    coders: Statement | None = None
    training: Statement | None = None
    blind: Statement | None = None
    adjudication: Statement | None = None
    test_use: Statement | None = None
    source: Statement | None = None
    licence: Statement | None = None


class IntervalSpec(KnownKeys):
    """The keys under `intervals`."""

    method: IntervalMethod = IntervalSettings.method
    confidence: float = Field(default=IntervalSettings.confidence, gt=0, lt=1)
    resamples: int = Field(default=IntervalSettings.resamples, ge=100, le=100_000)
    seed: int = Field(default=IntervalSettings.seed, ge=0)


class BenchmarkSpec(KnownKeys):
    """The keys under `benchmark`."""

    epsilon: float = Field(default=Settings.epsilon, ge=0, le=1)


class CorpusSpec(KnownKeys):
    """How the coded items were chosen from those that a model labelled."""

    sample: Literal["random"] | None = None


class ShareSpec(KnownKeys):
    """The keys under `share`."""

    anonymous: bool = False
    withhold_text: bool = False
    emails: bool = False
    hide: list[str] = []
    keep: list[str] = []


def _registered_task(name: str) -> str:
    if name not in TASK_NAMES:
        raise ValueError(f"should be one of {', '.join(TASK_NAMES)}")
    return name


TaskName = Annotated[str, AfterValidator(_registered_task)]


class StudySpec(VariableSpec):
    """The keys of a variable, given here, hold for every variable that does not set them."""

    title: str | None = None
    about: AboutSpec = Field(default_factory=AboutSpec)
    pages: Names = []
    task: TaskName = "categories"
    variables: Annotated[dict[str, VariableSpec], BeforeValidator(_as_mapping)] = {}
    coders: Names = []
    annotations: Annotated[list[SourceSpec], BeforeValidator(_as_sources)] = []
    gold: Annotated[list[SourceSpec], BeforeValidator(_as_sources)] = []
    predictions: Annotated[list[PredictionSpec], BeforeValidator(_as_sources)] = []
    consensus: Consensus = Settings.consensus
    intervals: IntervalSpec = Field(default_factory=IntervalSpec)
    benchmark: BenchmarkSpec = Field(default_factory=BenchmarkSpec)
    corpus: CorpusSpec = Field(default_factory=CorpusSpec)
    share: ShareSpec = Field(default_factory=ShareSpec)
