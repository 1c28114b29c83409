"""What tables and texts are both assembled into, and what completes any study."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from reportgen.model.notices.base import Notice
from reportgen.model.notices.exports import UnscoredJudgements
from reportgen.model.notices.texts import SpansJoined
from reportgen.model.ratings import Rater
from reportgen.model.study import Model, Study
from reportgen.read.config.request import Request
from reportgen.read.config.spec import PredictionSpec, SourceSpec
from reportgen.read.files.prose import names_a_file, read_guidelines, read_prompt, read_prose
from reportgen.read.files.text import shown_name
from reportgen.read.layout.sheets import LabelSheet


@dataclass(frozen=True, eq=False)
class Assembly:
    """A study's items and labels, with what the files say of its raters.

    By a model's name, `model_specs` are the sources that hold it and `model_notes` its notes.
    """

    study: Study
    raters: Sequence[Rater]
    model_specs: Mapping[str, Sequence[SourceSpec]]
    model_notes: Mapping[str, Mapping[int, str]] = field(default_factory=dict)
    sheets: list[LabelSheet] = field(default_factory=list)
    on_one_gold_file: Collection[str] = ()


def with_authors_words(study: Study, request: Request) -> Study:
    spec = request.spec
    about = spec.about.model_dump(exclude_none=True)
    guidelines = about.pop("guidelines", None)
    return replace(
        study,
        title=spec.title,
        about=about,
        guidelines=read_guidelines(guidelines, request.folder) if guidelines else None,
        pages=tuple(read_prose(page, request.folder) for page in spec.pages),
        settings=request.settings,
    )


def rounds_of(assembly: Assembly) -> tuple[str, ...]:
    coders_first = sorted(assembly.raters, key=lambda rater: rater.role != "coder")
    return tuple(dict.fromkeys(rater.round for rater in coders_first if rater.round))


def models_of(assembly: Assembly, folder: Path) -> Iterator[Model]:
    for name in dict.fromkeys(rater.name for rater in assembly.raters if rater.role == "model"):
        specs = [spec for spec in assembly.model_specs[name] if isinstance(spec, PredictionSpec)]
        yield replace(
            _declared(name, specs, folder),
            notes=assembly.model_notes.get(name, {}),
            on_one_gold_file=name in assembly.on_one_gold_file,
        )


def _declared(name: str, specs: Sequence[PredictionSpec], folder: Path) -> Model:
    """Of several sources that say the same of a model, the first counts."""
    about: dict[str, str] = {}
    for spec in specs:
        about |= {key: said for key, said in spec.about.items() if key not in about}
    typed = about.pop("prompt", None)
    if typed and names_a_file(typed, folder):
        about["prompt"] = shown_name(typed)
    prompt = read_prompt(typed, folder) if typed else None
    return Model(name, about, prompt, named=any(spec.name == name for spec in specs))


def once_each(notices: Iterable[Notice]) -> tuple[Notice, ...]:
    """What is usual in a corpus is counted over the study, which may have a file per document."""
    found: dict[str, Notice] = {}
    for notice in notices:
        if not isinstance(notice, UnscoredJudgements | SpansJoined):
            found[repr(notice)] = notice
            continue
        key = notice.kind if isinstance(notice, UnscoredJudgements) else notice.code
        if isinstance(first := found.get(key), UnscoredJudgements | SpansJoined):
            notice = replace(first, count=first.count + notice.count, files=first.files + 1)
        found[key] = notice
    return tuple(found.values())
