"""What completes any study: its rounds, its models, its notices and the authors' words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from reportgen.model.notices.base import Notice
from reportgen.model.notices.exports import UnscoredJudgements
from reportgen.model.notices.texts import SpansJoined
from reportgen.model.ratings import Rater
from reportgen.model.study import Model, Study
from reportgen.read.config.request import Request
from reportgen.read.config.sources import ParsedFile, Source
from reportgen.read.config.spec import PredictionSpec
from reportgen.read.files.place import Place
from reportgen.read.files.prose import names_a_file, read_guidelines, read_prose, read_text
from reportgen.read.files.text import shown_name


def completed(study: Study, files: Sequence[ParsedFile[Any]], request: Request) -> Study:
    spec = request.spec
    about = spec.about.model_dump(exclude_none=True)
    guidelines = about.pop("guidelines", None)
    return replace(
        study,
        notices=_once_each([*(n for file in files for n in file.notices), *study.notices]),
        title=spec.title,
        about=about,
        guidelines=read_guidelines(guidelines, request.folder) if guidelines else None,
        pages=tuple(read_prose(page, request.folder) for page in spec.pages),
        settings=request.settings,
    )


def rounds_of(raters: Iterable[Rater]) -> tuple[str, ...]:
    coders_first = sorted(raters, key=lambda rater: rater.role != "coder")
    return tuple(dict.fromkeys(rater.round for rater in coders_first if rater.round))


def declared_model(name: str, sources: Iterable[Source], folder: Path) -> Model:
    """Of several sources that say the same of a model, the first counts."""
    specs = [source.spec for source in sources if isinstance(source.spec, PredictionSpec)]
    about: dict[str, str] = {}
    for spec in specs:
        about |= {key: said for key, said in spec.about.items() if key not in about}
    prompt = about.pop("prompt", None) or None
    if prompt and names_a_file(prompt, folder):
        about["prompt"] = shown_name(prompt)
        prompt = read_text(folder / prompt, Place(about["prompt"]))
    return Model(name, about, prompt, named=any(spec.name == name for spec in specs))


def _once_each(notices: Iterable[Notice]) -> tuple[Notice, ...]:
    """What is usual in a corpus is counted over the study, which may have a file per document."""
    merged: dict[str, Notice] = {}
    for notice in notices:
        if not isinstance(notice, UnscoredJudgements | SpansJoined):
            merged[repr(notice)] = notice
            continue
        key = notice.kind if isinstance(notice, UnscoredJudgements) else notice.code
        if isinstance(first := merged.get(key), UnscoredJudgements | SpansJoined):
            notice = replace(first, count=first.count + notice.count, files=first.files + 1)
        merged[key] = notice
    return tuple(merged.values())
