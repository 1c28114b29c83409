"""What is to be read: a study file or plain files, with the options laid over them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from reportgen.model.errors import InputError
from reportgen.model.ratings import Rater
from reportgen.model.settings import IntervalSettings, Settings
from reportgen.read.config.spec import Kind, PredictionSpec, SourceSpec, StudySpec, VariableSpec
from reportgen.read.config.study_file import load_study_file, validated
from reportgen.read.files.place import Place, quoted, suggestion
from reportgen.read.files.text import is_file, shown_name

STUDY_FILE = "study.yml"
UNNAMED_VARIABLE = "label"


@dataclass(frozen=True)
class Options:
    """Each overrides the study file. A prediction is `FILE` or `NAME=FILE`.

    From Python come `keys` like a study file's, and `frames` under the names by which those keys
    give them as files.
    """

    gold: str | tuple[str, ...] | None = None
    predictions: tuple[str, ...] = ()
    labels: tuple[str, ...] | None = None
    level: str | None = None
    coders: tuple[str, ...] | None = None
    anonymous: bool = False
    withhold_text: bool = False
    keys: Mapping[str, Any] = field(default_factory=dict)
    frames: Mapping[str, Any] = field(default_factory=dict)


NO_OPTIONS = Options()


@dataclass(frozen=True)
class StatedSource:
    """One source as it was written, and the folder that its path starts from."""

    kind: Kind
    spec: SourceSpec
    folder: Path
    frame: Any = None


@dataclass(frozen=True)
class Request:
    """All that was asked for.

    `place` is what to blame for a mistake in the settings. `general` holds for a variable that
    only the files name.
    """

    spec: StudySpec
    folder: Path
    place: Place
    stated_sources: tuple[StatedSource, ...]
    variables: dict[str, VariableSpec]
    general: VariableSpec
    coders: tuple[str, ...] | None
    settings: Settings

    @property
    def stated_task(self) -> str | None:
        return self.spec.task if "task" in self.spec.model_fields_set else None

    def is_chosen(self, raters: Sequence[Rater]) -> list[bool]:
        """For each rater, whether they stay when only some coders are wanted."""
        known = list(dict.fromkeys(rater.name for rater in raters if rater.role == "coder"))
        for name in self.coders or ():
            if name not in known:
                where = f'{self.place.file}, "coders"' if name in self.spec.coders else "--coders"
                advice = suggestion(name, known) if known else "The files name no coders."
                raise InputError(f"{where}: there is no coder {quoted(name)}. {advice}")
        return [r.role != "coder" or r.name in (self.coders or known) for r in raters]


def is_study_file(path: str | Path) -> bool:
    """Whether the path is a .yml or .yaml file, or a folder that holds study.yml."""
    return Path(path).suffix.lower() in (".yml", ".yaml") or is_file(Path(path) / STUDY_FILE)


def study_file_among(inputs: Sequence[str | Path]) -> Path | None:
    path = next((Path(path) for path in inputs if is_study_file(path)), None)
    return path / STUDY_FILE if path and path.is_dir() else path


def make_request(inputs: Sequence[str | Path], options: Options) -> Request:
    path = study_file_among(inputs)
    place = Place(shown_name(path) if path else "The options")
    if path and len(inputs) > 1:
        raise place.error(
            'a study file is given alone. List the other files in it, under "annotations".'
        )
    spec = load_study_file(path, place.file) if path else StudySpec()
    given = validated(StudySpec, options.keys, Place("The keywords"))
    spec = spec.model_copy(update=_stated(given, StudySpec))
    folder = path.parent if path else Path()
    typed = typed_sources([] if path else inputs, options)
    stated_sources: list[StatedSource] = []
    for kind in ("annotations", "gold", "predictions"):
        start, frames = (Path(), options.frames) if kind in options.keys else (folder, {})
        in_file = [StatedSource(kind, s, start, frames.get(s.file)) for s in getattr(spec, kind)]
        stated_sources += [stated for stated in typed if stated.kind == kind] or in_file
    if all(stated.kind == "predictions" for stated in stated_sources):
        raise InputError(
            f'{place.file}: it names no labels by people. Add "annotations: FILE" or "gold: FILE".'
            if path
            else "No labels by people were given. Name annotation files, a study file or --gold."
        )
    settings = Settings(
        consensus=spec.consensus,
        intervals=IntervalSettings(**spec.intervals.model_dump()),
        epsilon=spec.benchmark.epsilon,
        anonymous=options.anonymous or spec.share.anonymous,
        withhold_text=options.withhold_text or spec.share.withhold_text,
        emails=spec.share.emails,
        hide=tuple(spec.share.hide),
        keep=tuple(spec.share.keep),
        random_sample=spec.corpus.sample == "random",
    )
    variables = variables_of(spec, options)
    (general,) = variables_of(spec.model_copy(update={"variables": {}}), options).values()
    coders = options.coders or tuple(spec.coders) or None
    return Request(spec, folder, place, tuple(stated_sources), variables, general, coders, settings)


def typed_sources(files: Sequence[str | Path], options: Options) -> list[StatedSource]:
    """The sources named outside any study file, whose paths start from the working folder."""
    golds = options.gold if isinstance(options.gold, tuple | list) else [options.gold]
    specs: dict[Kind, list[SourceSpec]] = {
        "annotations": [SourceSpec(file=str(Path(file))) for file in files],
        "gold": [SourceSpec(file=str(gold)) for gold in golds if gold],
        "predictions": [_prediction(str(typed)) for typed in options.predictions],
    }
    return [StatedSource(kind, spec, Path()) for kind in specs for spec in specs[kind]]


def _prediction(typed: str) -> PredictionSpec:
    name, file = typed.split("=", 1) if "=" in typed and not is_file(Path(typed)) else ("", typed)
    if not file:
        raise InputError(f'--pred "{typed}" names no file. Write --pred NAME=FILE.')
    return PredictionSpec(file=file, name=name)


def variables_of(study: StudySpec, options: Options) -> dict[str, VariableSpec]:
    """Each variable's keys: the study's, then the variable's, then the options."""
    typed = {"labels": options.labels and list(options.labels), "level": options.level}
    given = validated(VariableSpec, {k: v for k, v in typed.items() if v}, Place("The options"))
    variables = {}
    for name, declared in (study.variables or {UNNAMED_VARIABLE: VariableSpec()}).items():
        stated = _stated(study) | _stated(declared)
        variable = declared.model_copy(update=stated | _stated(given))
        definitions = {label: stated.get("labels", {}).get(label, "") for label in variable.labels}
        variables[name] = variable.model_copy(update={"labels": definitions})
    return variables


def _stated(spec: VariableSpec, model: type[VariableSpec] = VariableSpec) -> dict[str, Any]:
    """Those of the model's keys that were given."""
    return {key: getattr(spec, key) for key in spec.model_fields_set & model.model_fields.keys()}
