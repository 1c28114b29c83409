"""A first study file, written from what was detected, or a copy of an example."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from reportgen.analysis.doubts import doubts_about
from reportgen.model.errors import InputError
from reportgen.model.notices.base import Notice
from reportgen.model.notices.reading import GuessedEncoding
from reportgen.model.notices.suspect_labels import MaybeMissingCode, MaybeTicks
from reportgen.model.scheme import Scheme
from reportgen.model.study import Study
from reportgen.publish.files import refuse_existing, write_new
from reportgen.read import Options
from reportgen.read.assemble.account import roles_of
from reportgen.read.config.request import (
    STUDY_FILE,
    UNNAMED_VARIABLE,
    make_request,
    study_file_among,
)
from reportgen.read.content.keys import grouped
from reportgen.read.content.spelling import fold, number
from reportgen.read.driver import WayToRead, ways_to_read
from reportgen.read.files.place import Place, quoted, suggestion
from reportgen.read.files.text import shown_name
from reportgen.read.labels.vocabulary import PLACEHOLDERS
from reportgen.read.layout.sheets import LabelSheet, variables_of
from reportgen.read.layout.statement import KINDS, as_yaml, sources, summary, whole_study_file
from reportgen.render.wording import environment, message
from reportgen.resources import EXAMPLES

_MOST_NAMES = 40
_MOST_STEPS = 10


def example_names() -> list[str]:
    return sorted(path.parent.name for path in EXAMPLES.glob(f"*/{STUDY_FILE}"))


def copy_example(name: str, folder: Path) -> list[Path]:
    """Copy an example's files into the folder, if none of them is there. Returns the copies."""
    if name not in example_names():
        raise InputError(f"There is no example {quoted(name)}. {suggestion(name, example_names())}")
    example = EXAMPLES / name
    # A report that was built in the example's folder is no part of it.
    built = [path.parent for path in example.rglob("mkdocs.yml")]
    copies = {}
    for path in sorted(filter(Path.is_file, example.rglob("*"))):
        within = path.relative_to(example)
        is_hidden = any(part.startswith((".", "__")) for part in within.parts)
        if not is_hidden and not any(map(path.is_relative_to, built)):
            copies[folder / within] = path.read_bytes()
    return write_new(copies)


def write_study_file(inputs: Sequence[str | Path], options: Options, target: Path) -> list[str]:
    """Write a commented study file for the likeliest way to read the inputs.

    Returns what the author should look at first, which the file says too.
    """
    refuse_existing(target)
    if study_file := study_file_among(inputs):
        raise Place(shown_name(study_file)).error(
            "this is a study file already. Name the annotation files to start a new one."
        )
    request = make_request(inputs, options)
    likeliest, *others = ways_to_read(request)
    sheets, study = likeliest.sheets, likeliest.outcome
    cautions = [str(study)] if isinstance(study, InputError) else []
    if others:
        cautions.append(
            f"The files can be read in several ways. {summary(sheets)}: this is the likeliest. "
            "The others are at the end of the study file."
        )
    doubts = [] if isinstance(study, InputError) or not sheets else _doubts(study)
    of_reading = () if isinstance(study, InputError) else study.notices
    unsure = [n for n in of_reading if n.severity == "warning" or isinstance(n, GuessedEncoding)]
    cautions += map(message, [*unsure, *doubts])
    codebook = _codebook(likeliest, doubts)
    text = starter_text(
        "study.yml.j2",
        cautions=cautions,
        sources=sources(request, sheets, target.parent),
        # A stated role is never doubted, so a doubted one is left for the author to state.
        open_roles=not others and any(map(_is_about_roles, doubts)),
        unused=_unused(sheets),
        request=request,
        codebook=codebook if list(codebook) != [UNNAMED_VARIABLE] else {},
        sole=codebook.get(UNNAMED_VARIABLE),
        others=[
            (summary(way.sheets), whole_study_file(request, way.sheets, target.parent))
            for way in others
        ],
    )
    write_new({target: text.encode()})
    return cautions


class VariableDraft(NamedTuple):
    """What the data suggest for one variable, for the author to confirm."""

    labels: Sequence[str] = ()
    level: str | None = None
    missing: Sequence[str] = ()
    has_ticks: bool = False


def _doubts(study: Study) -> list[Notice]:
    return [
        replace(doubt, where={"variable": variable.name} if len(study.variables) > 1 else {})
        for variable in study.variables
        for doubt in doubts_about(study, variable)
    ]


def _is_about_roles(doubt: Notice) -> bool:
    marks = {mark for field, mark in doubt.marks().items() if getattr(doubt, field)}
    return "label" not in marks or bool(marks & {"column", "coder"})


def _codebook(way: WayToRead, doubts: Sequence[Notice]) -> dict[str, VariableDraft]:
    study = way.outcome
    if isinstance(study, InputError):
        return dict.fromkeys(variables_of(way.sheets) or [UNNAMED_VARIABLE], VariableDraft())
    if way.sheets:
        about = grouped((d.where.get("variable", study.variables[0].name), d) for d in doubts)
        return {v.name: _drafted(v.scheme, about.get(v.name, ())) for v in study.variables}
    # The study file's "labels" are for a study in which one thing is annotated, and has a scheme.
    layers = len(study.variables) + len(study.structures)
    sole = study.schemes[0].choices if layers == len(study.schemes) == 1 else ()
    return {UNNAMED_VARIABLE: VariableDraft(sole if len(sole) <= _MOST_NAMES else ())}


def _drafted(scheme: Scheme, doubts: Sequence[Notice]) -> VariableDraft:
    if any(isinstance(doubt, MaybeTicks) and not doubt.coder for doubt in doubts):
        return VariableDraft(has_ticks=True)
    codes = [x for doubt in doubts if isinstance(doubt, MaybeMissingCode) for x in doubt.labels]
    missing = [x for x in scheme.choices if x in codes or fold(x) in PLACEHOLDERS - {"none"}]
    labels = [label for label in scheme.choices if label not in missing]
    values = [value for label in labels if (value := number(label)) is not None]
    level = None
    if scheme.level == "nominal" and any("|" in label for label in labels):
        level = "set"
    elif scheme.level == "nominal" and len(values) == len(labels) > 2:
        is_short = max(values) - min(values) <= _MOST_STEPS and all(v % 1 == 0 for v in values)
        level = "ordinal" if is_short else "interval"
    listed = len(labels) <= _MOST_NAMES and level not in ("interval", "set")
    return VariableDraft(labels if listed else (), level, missing)


def _unused(sheets: Sequence[LabelSheet]) -> dict[str, list[str]]:
    """By kind of source, the columns that have no role."""
    unused: dict[str, dict[str, None]] = {kind: {} for kind in KINDS}
    for sheet in sheets:
        roles = zip(sheet.saved.names, roles_of(sheet), strict=True) if sheet.layout.answers else ()
        unused[sheet.kind] |= {name: None for name, role in roles if role == "ignored"}
    return {kind: list(names)[:_MOST_NAMES] for kind, names in unused.items()}


def starter_text(template: str, **values: Any) -> str:
    """One of the templates in `templates/starter`, filled in."""
    starter = environment("starter")
    starter.filters |= {
        "inline": _inline,
        "block": partial(as_yaml, flow=False),
        "comment": _comment,
    }
    return starter.get_template(f"starter/{template}").render(values)


def _inline(value: Any) -> str:
    """Text, a list or a mapping as YAML on one line, so that it is safe in a comment too."""
    return as_yaml([value], flow=True)[1:-1]


def _comment(text: str, width: int = 96) -> str:
    lines = textwrap.wrap(text, width) if width else text.split("\n")
    return "\n".join("# " + "".join(c if c.isprintable() else " " for c in line) for line in lines)
