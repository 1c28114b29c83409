"""From sources to parts: tables whose columns have roles, and whose raters have names."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from reportgen import progress
from reportgen.read.config.sources import OpenFile, Source
from reportgen.read.config.spec import Kind
from reportgen.read.content import names
from reportgen.read.content.column import Column
from reportgen.read.content.spelling import keyword, tidy
from reportgen.read.content.table import Table
from reportgen.read.files.place import quoted
from reportgen.read.formats import FORMATS, format_of
from reportgen.read.layout.coder_columns import Profile, families
from reportgen.read.layout.draft import ROLE_OF_KIND, Expectations, Layout, NoLabelsError
from reportgen.read.layout.roles import assign_roles
from reportgen.read.layout.worksheet import OCCURRENCE, as_gold, is_worksheet

CONSTANTS = ("split", "subset", "round", "run")
_GENERIC_COLUMNS = (*names.LABEL_NAMES, *names.MODEL_NAMES, *names.REPLY_NAMES)


@dataclass(frozen=True, eq=False)
class Part:
    """One file or sheet. Its layout is empty if it was skipped for holding no labels.

    `constants` hold for all its rows, and `name` is the rater's where no column gives one.
    """

    source: Source
    format: str
    checksum: str
    table: Table
    kind: Kind
    layout: Layout = field(default_factory=Layout)
    constants: Mapping[str, str] = field(default_factory=dict)
    name: str = ""

    def has(self, role: str) -> bool:
        return role in self.layout.about or role in self.constants

    def column(self, role: str) -> Column:
        """The column with this role, empty where there is none."""
        if role in self.layout.about and role not in self.constants:
            return self.table.columns[self.layout.about[role]]
        return Column.constant(self.constants.get(role, ""), len(self.table))


def read_parts(sources: Sequence[Source], expected: Expectations) -> list[Part]:
    found = [_tables(source, expected) for source in progress.track(sources, "Reading the files")]
    folders = {source.path.parent.name for source in sources if source.kind == "annotations"}
    if len(folders) > 1 and all(keyword(name).startswith("round") for name in folders):
        found = [list(map(_in_folders_round, own)) for own in found]
    progress.report("Finding the roles of the columns")
    tables = [part for own in found for part in own if part.kind == "annotations"]
    expected = replace(expected, lone_table=len(tables) == 1)
    parts = [part for own in found for part in _with_roles(own, expected)]
    coders = {a.rater for part in parts for a in part.layout.answers if a.role == "coder"} - {None}
    return _named([_without_coders(part, coders) for part in parts])


def _in_folders_round(part: Part) -> Part:
    if part.kind != "annotations":
        return part
    return replace(part, constants={"round": tidy(part.source.path.parent.name), **part.constants})


def _without_coders(part: Part, coders: set[str | None]) -> Part:
    """Predictions are often saved in a copy of the coding sheet, whose coders are no models."""
    own = [a for a in part.layout.answers if a.role != "model" or a.rater not in coders]
    if part.kind != "predictions" or part.source.spec.columns or not own:
        return part
    return replace(part, layout=Layout(part.layout.about, own))


def _tables(source: Source, expected: Expectations) -> list[Part]:
    file = OpenFile(source)
    format_name = format_of(file)
    parts = []
    tables = FORMATS[format_name].read(file, expected.vocabularies)
    worksheets = list(filter(is_worksheet, tables)) if source.kind == "gold" else []
    for table in [as_gold(table, expected.vocabularies) for table in worksheets] or tables:
        sheet, kind = keyword(table.place.sheet or ""), source.kind
        constants = {}
        if sheet.startswith("round") and kind != "predictions":
            constants["round"] = tidy(table.place.sheet or "")
        elif sheet in names.SPLIT_NAMES and source.spec.sheet is None:
            constants["split"] = tidy(table.place.sheet or "")
        elif sheet in names.GOLD_NAMES and kind == "annotations" and len(tables) > 1:
            kind = "gold" if _one_rater(table) else kind
        constants |= {role: value for role in CONSTANTS if (value := getattr(source.spec, role))}
        parts.append(Part(source, format_name, file.checksum, table, kind, constants=constants))
    return parts


def _one_rater(table: Table) -> bool:
    """A sheet called Final may be the gold standard, or the final version of the whole table."""
    words = [keyword(name) for name in table.names]
    return sum(bool(names.LIKE_A_CODER.search(word)) for word in words) < 2 or any(
        word in names.GOLD_NAMES for word in words
    )


def _with_roles(parts: list[Part], expected: Expectations) -> list[Part]:
    """The parts of one file. Of several sheets, some may hold instructions or the codebook."""
    keyed = any(map(_has_item_column, parts))
    gold_sheets = [p for p in parts if keyword(p.table.place.sheet or "") in names.GOLD_NAMES]
    wanted = gold_sheets if parts[0].source.kind == "gold" and gold_sheets else parts
    done, errors = [], []
    for part in parts:
        try:
            skip = part not in wanted or (len(parts) > 1 and _is_aside(part, keyed))
            done.append(part if skip else _laid_out(part, expected))
        except NoLabelsError as error:
            errors.append((len(part.table), error))
            done.append(part)
    if not any(part.layout.answers for part in done):
        if errors:
            raise max(errors, key=lambda error: error[0])[1]
        raise parts[0].source.place.error(
            'none of its sheets is seen to hold labels. Name one under "sheet" in study.yml.'
        )
    return _without_strays(done, expected) if len(done) > 1 else done


def _without_strays(sheets: list[Part], expected: Expectations) -> list[Part]:
    """A sheet that lists the items with, say, their topic is not one more coder's."""
    if len(expected.vocabularies) > 1 or sheets[0].source.spec.columns:
        return sheets
    (vocabulary,) = expected.vocabularies.values()
    profiles = [
        Profile.of(i, part.table.names[a.column], part.table.columns[a.column], vocabulary)
        for i, part in enumerate(sheets)
        for a in part.layout.answers
    ]
    groups = families(profiles)
    usual = (*names.GOLD_NAMES, *_GENERIC_COLUMNS, keyword(vocabulary.name))
    strays = {
        own.position
        for own, *others in groups
        if not others
        and len(sheets[own.position].layout.answers) == 1
        and not (keyword(own.name) in usual or own.named_as_coder)
    }
    if len(strays) == len(groups):
        return sheets
    return [replace(p, layout=Layout()) if i in strays else p for i, p in enumerate(sheets)]


def _has_item_column(part: Part) -> bool:
    stated = part.source.spec.columns
    keys = [*names.ROLE_NAMES["id"], *names.ROLE_NAMES["text"], OCCURRENCE]
    keys += map(keyword, stated.get("id", []) + stated.get("text", []))
    return any(keyword(name) in keys for name in part.table.names)


def _is_aside(part: Part, others_have_items: bool) -> bool:
    words = {keyword(name) for name in part.table.names}
    defines = bool(words & {"definition", "description", "meaning"})
    if part.table.has_header and len(words) > 1 and not defines:
        return others_have_items and not _has_item_column(part)
    return not _has_item_column(part)


def _laid_out(part: Part, expected: Expectations) -> Part:
    layout = assign_roles(part.table, part.kind, part.source.spec.columns, expected)
    if part.table.is_worksheet and OCCURRENCE in part.table.names:
        about = {**layout.about, OCCURRENCE: part.table.names.index(OCCURRENCE)}
        layout = replace(layout, about=about)
    for role, value in part.constants.items():
        if role in layout.about and getattr(part.source.spec, role):
            others = set(part.table.columns[layout.about[role]].distinct) - {value}
            if others:
                raise part.table.place.error(
                    f'study.yml gives it "{role}: {value}", but its {role} column holds '
                    f"{quoted(min(others))}. Remove one of the two."
                )
    if name := part.source.spec.name:
        layout = _renamed(layout, part, name)
    return replace(part, layout=layout)


def _renamed(layout: Layout, part: Part, name: str) -> Layout:
    """The layout with the source's one rater under the name that the study file gives."""
    role = ROLE_OF_KIND[part.source.kind]
    raters = {answers.rater for answers in layout.answers if answers.role == role}
    if "coder" in layout.about:
        raters = set(part.table.columns[layout.about["coder"]].distinct)
    if len(raters) > 1 and role != "gold":
        raise part.table.place.error(
            f"it is given the name {quoted(name)}, but holds {len(raters)} raters. Remove the "
            'name, or choose one rater\'s labels under "columns".'
        )
    answers = [replace(a, rater=name) if a.role == role else a for a in layout.answers]
    return Layout(layout.about, answers)


def _named(parts: list[Part]) -> list[Part]:
    """Each rater goes by the first of their possible names that tells them from the others."""
    peers: dict[tuple[object, ...], list[Part]] = defaultdict(list)
    for part in parts:
        if part.layout.answers:
            variables = frozenset(answers.variable for answers in part.layout.answers)
            peers[part.kind, variables, *map(part.constants.get, CONSTANTS)].append(part)
    # A column that is called the same in several files is the question's name, not a rater's.
    columns = Counter(
        name
        for part in parts
        for name in {part.table.names[a.column] for a in part.layout.answers if a.rater is None}
    )
    chosen = {}
    for group in peers.values():
        options = {part: dict(_possible_names(part, columns)) for part in group}
        uses = Counter(option for own in options.values() for option in own.items())
        for part, own in options.items():
            telling = (name for how, name in own.items() if uses[how, name] == 1)
            chosen[part] = part.source.owner or next(telling, own["path"])
    return [replace(part, name=chosen.get(part, "")) for part in parts]


def _possible_names(part: Part, columns: Counter[str]) -> Iterator[tuple[str, str]]:
    table, source = part.table, part.source
    unnamed = [answers for answers in part.layout.answers if answers.rater is None]
    if len(unnamed) == 1 and part.format in ("table", "json") and not source.spec.columns:
        name = table.names[unnamed[0].column]
        word = keyword(name)
        generic = word in _GENERIC_COLUMNS or keyword(unnamed[0].variable) in word
        if columns[name] == 1 and not generic and not names.UNNAMED.fullmatch(word):
            yield "column", name
    sheet = table.place.sheet or ""
    says_when = tidy(sheet) in part.constants.values()
    if sheet and not says_when and not names.DEFAULT_SHEET.fullmatch(keyword(sheet)):
        yield "sheet", tidy(sheet)
    yield "stem", source.path.stem
    if folder := source.path.absolute().parent.name:
        yield "folder", folder
    yield "path", f"{source.place.file} {sheet}".strip()
