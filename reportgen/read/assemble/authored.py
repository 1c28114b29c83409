"""What the study file itself says of a study and its models, whatever the task."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from reportgen.model.study import Model, Study
from reportgen.read.config.request import Request
from reportgen.read.config.spec import PredictionSpec, SourceSpec
from reportgen.read.files.prose import names_a_file, read_guidelines, read_prompt, read_prose
from reportgen.read.files.text import shown_name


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


def declared_model(name: str, sources: Iterable[SourceSpec], folder: Path) -> Model:
    """Of several sources that say the same of a model, the first counts."""
    specs = [spec for spec in sources if isinstance(spec, PredictionSpec)]
    about: dict[str, str] = {}
    for spec in specs:
        about |= {key: said for key, said in spec.about.items() if key not in about}
    typed = about.pop("prompt", None)
    if typed and names_a_file(typed, folder):
        about["prompt"] = shown_name(typed)
    prompt = read_prompt(typed, folder) if typed else None
    return Model(name, about, prompt, named=any(spec.name == name for spec in specs))
