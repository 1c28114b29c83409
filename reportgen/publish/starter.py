"""A first study file, written from what was detected, or a copy of an example."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import jinja2
import yaml

from reportgen.model.errors import InputError
from reportgen.model.scheme import Scheme
from reportgen.model.study import Study
from reportgen.publish.files import refuse_existing, replacing
from reportgen.read import Options
from reportgen.read.assemble.account import roles_of
from reportgen.read.config.request import STUDY_FILE, StatedSource, make_request, study_file_among
from reportgen.read.driver import read
from reportgen.read.files.place import Place, quoted, suggestion
from reportgen.read.files.text import shown_name
from reportgen.read.layout.sheets import LabelSheet
from reportgen.resources import EXAMPLES, TEMPLATES

_PLAIN_SCALAR = re.compile(r"\w([\w ./()+-]*[\w)])?")
_MOST_NAMES = 40


def example_names() -> list[str]:
    return sorted(path.parent.name for path in EXAMPLES.glob(f"*/{STUDY_FILE}"))


def copy_example(name: str, folder: Path) -> list[Path]:
    """Copy an example's files into the folder, if none of them is there. Returns the copies."""
    if name not in example_names():
        raise InputError(f"There is no example {quoted(name)}. {suggestion(name, example_names())}")
    example = EXAMPLES / name
    # A report that was built in the example's folder is no part of it.
    built = [path.parent for path in example.rglob("mkdocs.yml")]
    files = [
        path.relative_to(example)
        for path in sorted(example.rglob("*"))
        if path.is_file() and not any(map(path.is_relative_to, built))
    ]
    files = [
        file for file in files if not any(sheet.startswith((".", "__")) for sheet in file.parts)
    ]
    for file in files:
        refuse_existing(folder / file)
    for file in files:
        with replacing(folder / file) as draft:
            shutil.copyfile(example / file, draft)
    return [folder / file for file in files]


def write_study_file(inputs: Sequence[str | Path], options: Options, target: Path) -> None:
    """Write a commented study file that reads the inputs just as they are read without one."""
    refuse_existing(target)
    if study_file := study_file_among(inputs):
        raise Place(shown_name(study_file)).error(
            "this is a study file already. Name the annotation files to start a new one."
        )
    request = make_request(inputs, options)
    study, sheets = read(request)
    sources = {
        kind: [
            _source(stated, sheets, target)
            for stated in request.stated_sources
            if stated.kind == kind
        ]
        for kind in ("annotations", "gold", "predictions")
    }
    scheme = _sole_scheme(study)
    text = starter_text(
        "study.yml.j2",
        sources=sources,
        scheme=scheme,
        labels=scheme.choices if scheme.declared or len(scheme.choices) <= _MOST_NAMES else (),
        settings=study.settings,
        chosen_coders=options.coders,
    )
    with replacing(target) as draft:
        draft.write_text(text, encoding="utf-8")


def starter_text(template: str, **values: Any) -> str:
    """One of the templates in `templates/starter`, filled in."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES / "starter"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"scalar": _scalar, "scalars": _scalars, "keys": _keys}
    return environment.get_template(template).render(values)


def _sole_scheme(study: Study) -> Scheme:
    """The study file's "labels" say nothing of trees, or of several columns of tags."""
    schemes = study.schemes
    return schemes[0] if len(schemes) == 1 and not study.trees else Scheme(())


def _source(stated: StatedSource, sheets: Sequence[LabelSheet], target: Path) -> dict[str, Any]:
    """One source as the template shows it. A lone table's roles are spelt out, to be edited."""
    own = [sheet for sheet in sheets if sheet.source.spec is stated.spec]
    path = os.path.relpath(Path(stated.spec.file).expanduser().resolve(), target.resolve().parent)
    editable = len(own) == 1 and own[0].format in ("table", "json")
    return {
        "file": Path(path).as_posix(),
        "name": stated.spec.name or (_sole_rater(own[0]) if editable else None),
        "columns": _columns(own[0]) if editable else {},
        "found": [
            {
                "what": sheet.table.place.sheet or sheet.source.path.name,
                "format": sheet.format,
                "rows": len(sheet.table),
                "columns": list(zip(sheet.table.names, roles_of(sheet), strict=True))[:_MOST_NAMES],
            }
            for sheet in own[:_MOST_NAMES]
        ],
    }


def _sole_rater(sheet: LabelSheet) -> str | None:
    named_by_source = any(a.rater is None and a.role != "gold" for a in sheet.layout.answers)
    return sheet.name if named_by_source and not sheet.has("coder") else None


def _columns(sheet: LabelSheet) -> dict[str, list[str]]:
    """The roles that can be stated without changing a name or a reading."""
    names, answers = sheet.table.names, sheet.layout.answers
    if not sheet.table.has_header or sheet.table.is_worksheet or len(answers) > _MOST_NAMES:
        return {}
    columns = {role: [names[i]] for role, i in sheet.layout.about.items()}
    for own in answers:
        by_column = own.rater == names[own.column]
        role = "gold" if own.role == "gold" else f"{own.role}s" if by_column else "label"
        columns.setdefault(role, []).append(names[own.column])
    return columns


def _scalar(text: str) -> str:
    """Text as YAML, on one line, so that it is safe in a comment too."""
    if _PLAIN_SCALAR.fullmatch(text):
        return text
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=sys.maxsize).strip()


def _keys(keys: dict[str, Any]) -> str:
    return yaml.safe_dump(keys, allow_unicode=True, sort_keys=False, width=sys.maxsize).strip()


def _scalars(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(_scalar, texts))}]"
