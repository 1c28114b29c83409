"""What a study file must say for the files to be read in one particular way."""

import os
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

import yaml

from reportgen.read.config.request import UNNAMED_VARIABLE, Request, StatedSource
from reportgen.read.config.spec import HeadingsByRater, Kind, VariableSpec
from reportgen.read.files.place import listed
from reportgen.read.layout.draft import IGNORED, INDEX, ITEMS, ROLE_OF_KIND, Answers
from reportgen.read.layout.sheets import LabelSheet, variables_of

Keys = dict[str, Any]
_OF_ANY_LAYOUT = ("table", "json", "spss", "stata", "parquet")
KINDS: tuple[Kind, ...] = get_args(Kind)


def choice_between(request: Request, ways: Sequence[Sequence[LabelSheet]]) -> str:
    """What to say of a table that can be read in several ways."""
    name = request.place.file if request.spec.model_fields_set else "study.yml"
    files = (
        f"# {nth}. {summary(sheets)}\n{whole_study_file(request, sheets, request.folder)}"
        for nth, sheets in enumerate(ways, 1)
    )
    return (
        f"it is unclear how this table is meant. Save the study file that is right as {name}, "
        "and run the command on that.\n\n" + "\n\n".join(files)
    )


def summary(sheets: Sequence[LabelSheet]) -> str:
    """How the first unclear sheet is read, in a line; or the first with labels, if none is."""
    sheet = max(sheets, key=lambda sheet: min(sheet.choices, 2))
    names, layout = sheet.saved.names, sheet.layout
    own = [a for a in layout.answers if a.role == ROLE_OF_KIND[sheet.kind]]
    raters = listed(dict.fromkeys(a.rater for a in own if a.rater), 6)
    if layout.columns(ITEMS):
        asked = f" and variable: {listed(variables_of([sheet]), 6)}" * ("variable" in layout.about)
        return f"A row per coder, and a column per item{asked}"
    said = [f"the {own[0].role}s are {raters}"] if raters else []
    peers = [one.name for one in sheets if one.kind == sheet.kind and one.layout.answers]
    if not raters and not sheet.has("coder") and sheet.kind == "annotations" and len(peers) > 1:
        said.append(f"the coders are {listed(dict.fromkeys(peers), 6)}")
    if (variables := variables_of(sheets)) != [UNNAMED_VARIABLE]:
        said.append(f"the variables are {listed(variables, 6)}")
    elif own and not raters:
        said.append(f"the labels are in {listed([names[own[0].column]])}")
    for role, what in (("coder", "coder"), ("id", "item"), ("round", "round")):
        keys = [names[c.column] for c in layout.claims if (c.role, c.reason) == (role, "key")]
        said += [f"the {what} is in {listed(keys)}"] if keys else []
    gold = [names[a.column] for a in layout.answers if a.role == "gold" and a not in own]
    said += [f"gold is in {listed(gold)}"] if gold else []
    said += [f"each table is a {role}" for role in layout.keys]
    line = "; ".join(said)
    return line[:1].upper() + line[1:]


def whole_study_file(request: Request, sheets: Sequence[LabelSheet], folder: Path) -> str:
    """The text of a study file for this folder, with every key that the request had."""
    keys = request.spec.model_dump(exclude_unset=True, exclude={*KINDS, "variables"})
    keys |= variable_keys(request.general)
    keys |= {"coders": list(request.coders)} if request.coders else {}
    if (variables := variables_of(sheets)) != [UNNAMED_VARIABLE]:
        stated = request.spec.variables
        names = dict.fromkeys([*stated, *variables])
        keys["variables"] = {name: variable_keys(stated.get(name), unset=True) for name in names}
    for kind, of_kind in sources(request, sheets, folder).items():
        keys |= {kind: of_kind} if of_kind else {}
    return as_yaml(keys)


def as_yaml(keys: Any, flow: bool | None = None) -> str:
    class Dumper(yaml.SafeDumper):
        """Every value of a study file is text, so that `no` and `1` need no quotation marks."""

        yaml_implicit_resolvers: Any = {}  # noqa: RUF012 (the library's own attribute)

    def plain(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {str(key): plain(inner) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return list(map(plain, value))
        return str(value).lower() if isinstance(value, bool) else str(value)

    def text(dumper: yaml.SafeDumper, value: str) -> yaml.Node:
        style: str | None = None if value.isprintable() and value else '"'
        return dumper.represent_scalar("tag:yaml.org,2002:str", value, style)

    Dumper.add_representer(str, text)
    dumped = yaml.dump(
        plain(keys),
        Dumper=Dumper,
        default_flow_style=flow,
        allow_unicode=True,
        sort_keys=False,
        width=sys.maxsize,
    )
    return dumped.rstrip("\n")


def variable_keys(spec: VariableSpec | None, unset: bool = False) -> Keys:
    keys = spec.model_dump(exclude_unset=unset, exclude_defaults=not unset) if spec else {}
    if "labels" in keys and not any(keys["labels"].values()):
        keys["labels"] = list(keys["labels"])
    return keys


def sources(request: Request, sheets: Sequence[LabelSheet], folder: Path) -> dict[Kind, list[Keys]]:
    """The sources of each kind, with their roles stated and their paths starting from a folder."""
    found: dict[Kind, list[Keys]] = {kind: [] for kind in KINDS}
    for stated in request.stated_sources:
        read = [s for s in sheets if s.source.spec is stated.spec and s.layout.answers]
        keys = _as_given(stated, folder)
        said = [_roles(sheet) for sheet in read]
        if len(read) <= 1 or (_are_alike(read) and all(other == said[0] for other in said)):
            lone = _sheet_keys(read[0], sheets) if len(read) == 1 else {}
            found[stated.kind].append(keys | lone | (said[0] if said else {}))
            continue
        for sheet, roles in zip(read, said, strict=True):
            file = {"file": _path(sheet.source.path, folder)}
            found[sheet.kind].append(keys | file | _sheet_keys(sheet, sheets) | roles)
    return found


def _are_alike(sheets: Sequence[LabelSheet]) -> bool:
    return all(sheet.kind == sheet.source.kind for sheet in sheets)


def _as_given(stated: StatedSource, folder: Path) -> Keys:
    keys = stated.spec.model_dump(exclude_defaults=True)
    for role, headings in stated.spec.columns.items():
        if isinstance(headings, HeadingsByRater):
            keys["columns"][role] = dict(zip(headings.raters, headings, strict=True))
    return keys | {"file": _path(stated.folder / Path(stated.spec.file).expanduser(), folder)}


def _path(path: Path, folder: Path) -> str:
    return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()


def _sheet_keys(sheet: LabelSheet, sheets: Sequence[LabelSheet]) -> Keys:
    """What a sheet had from its name or its file's, and loses by being listed by itself."""
    among_several = sum(other.source is sheet.source for other in sheets) > 1
    keys: Keys = {"sheet": sheet.table.place.sheet} if among_several else {}
    keys |= sheet.constants
    unnamed = any(a.rater is None and a.role != "gold" for a in sheet.layout.answers)
    is_usual = len(sheets) == 1 and sheet.name == sheet.source.path.stem
    if unnamed and not sheet.has("coder") and sheet.kind != "gold" and not is_usual:
        keys["name"] = sheet.name
    return keys


def _roles(sheet: LabelSheet) -> Keys:
    """The key `columns`, and `header` where columns have no names that could be given there."""
    table, layout = sheet.saved, sheet.layout
    if table.is_worksheet or sheet.format not in _OF_ANY_LAYOUT:
        return {}
    columns: dict[str, list[str]] = defaultdict(list)
    labels: dict[str, list[Answers]] = defaultdict(list)
    by_variable = "variable" not in layout.about
    for claim in sorted(layout.claims, key=lambda claim: claim.column):
        if claim.answers and claim.answers.column in {a.column for a in layout.answers}:
            labels[_label_role(sheet, claim.answers, by_variable)].append(claim.answers)
        elif not claim.answers and claim.role not in (INDEX, IGNORED):
            columns[claim.role].append(table.names[claim.column])
    stated: Keys = {r: n[0] if len(n) == 1 and r != ITEMS else n for r, n in columns.items()}
    for role, answers in labels.items():
        headings = [table.names[one.column] for one in answers]
        raters = ["gold" if a.role == "gold" != role else a.rater for a in answers]
        if (
            role != "models"
            and sheet.kind == "annotations"
            and any(a.role == "model" for a in answers)
        ):
            continue  # A model among a variable's coders is known by its heading alone.
        if role in ("coders", "models") and raters == headings:
            stated[role] = headings
        elif all(raters) and role != "gold":
            stated[role] = dict(zip(raters, headings, strict=True))
        elif len(answers) == 1:
            stated[role] = headings[0]
    return {"columns": stated, **layout.keys} if stated else dict(layout.keys)


def _label_role(sheet: LabelSheet, answers: Answers, by_variable: bool) -> str:
    if by_variable and answers.variable != UNNAMED_VARIABLE:
        return answers.variable
    if answers.role == "gold":
        return "gold"
    is_own = answers.role == ROLE_OF_KIND[sheet.kind] and answers.rater is None
    return "label" if is_own else f"{answers.role}s"
