"""From files to sheets: tables whose columns have roles, and whose raters have names."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from reportgen import progress
from reportgen.read.config.sources import Source, TableFile
from reportgen.read.config.spec import Kind
from reportgen.read.content import names
from reportgen.read.content.column import TextColumn
from reportgen.read.content.spelling import keyword, tidy
from reportgen.read.content.table import RawTable
from reportgen.read.files.place import quoted
from reportgen.read.layout.coder_columns import Profile, families
from reportgen.read.layout.draft import ROLE_OF_KIND, Expectations, Layout, NoLabelsError
from reportgen.read.layout.roles import assign_roles
from reportgen.read.layout.worksheet import OCCURRENCE, as_gold, is_worksheet

CONSTANTS = ("split", "subset", "round", "run")
_GENERIC_COLUMNS = (*names.LABEL_NAMES, *names.MODEL_NAMES, *names.REPLY_NAMES)


@dataclass(frozen=True, eq=False)
class LabelSheet:
    """One file or sheet. Its layout is empty if it was skipped for holding no labels.

    `constants` hold for all its rows, and `name` is the rater's where no column gives one.
    """

    source: Source
    format: str
    checksum: str
    table: RawTable
    kind: Kind
    layout: Layout = field(default_factory=Layout)
    constants: Mapping[str, str] = field(default_factory=dict)
    name: str = ""
    ids: TextColumn | None = None
    """The items' ids, where the sheet's key is another column of the file that has them."""

    def keyed_by(self, role: str, column: int) -> "LabelSheet":
        """With this column as the id or the text, in place of any that had the role."""
        about = {other: n for other, n in self.layout.about.items() if n != column}
        return replace(self, layout=replace(self.layout, about=about | {role: column}))

    def has(self, role: str) -> bool:
        return role in self.layout.about or role in self.constants

    def column(self, role: str) -> TextColumn:
        """The column with this role, empty where there is none."""
        if role == "id" and self.ids is not None:
            return self.ids
        if role in self.layout.about and role not in self.constants:
            return self.table.columns[self.layout.about[role]]
        return TextColumn.constant(self.constants.get(role, ""), len(self.table))


def read_sheets(files: Sequence[TableFile], expected: Expectations) -> list[LabelSheet]:
    found = [_tables(file, expected) for file in files]
    folders = {file.source.path.parent.name for file in files if file.source.kind == "annotations"}
    if len(folders) > 1 and all(keyword(name).startswith("round") for name in folders):
        found = [list(map(_in_folders_round, own)) for own in found]
    progress.report("Finding the roles of the columns")
    tables = [sheet for own in found for sheet in own if sheet.kind == "annotations"]
    expected = replace(expected, lone_table=len(tables) == 1)
    sheets = [sheet for own in found for sheet in _with_roles(own, expected)]
    coders = {a.rater for sheet in sheets for a in sheet.layout.answers if a.role == "coder"} - {
        None
    }
    return _named([_without_coders(sheet, coders) for sheet in sheets])


def _in_folders_round(sheet: LabelSheet) -> LabelSheet:
    if sheet.kind != "annotations":
        return sheet
    return replace(
        sheet, constants={"round": tidy(sheet.source.path.parent.name), **sheet.constants}
    )


def _without_coders(sheet: LabelSheet, coders: set[str | None]) -> LabelSheet:
    """Predictions are often saved in a copy of the coding sheet, whose coders are no models."""
    own = [a for a in sheet.layout.answers if a.role != "model" or a.rater not in coders]
    if sheet.kind != "predictions" or sheet.source.spec.columns or not own:
        return sheet
    return replace(sheet, layout=Layout(sheet.layout.about, own))


def _tables(file: TableFile, expected: Expectations) -> list[LabelSheet]:
    source, tables, sheets = file.source, file.content, []
    worksheets = list(filter(is_worksheet, tables)) if source.kind == "gold" else []
    for table in [as_gold(table, expected.vocabularies) for table in worksheets] or tables:
        title, kind = keyword(table.place.sheet or ""), source.kind
        constants = {}
        if title.startswith("round") and kind != "predictions":
            constants["round"] = tidy(table.place.sheet or "")
        elif title in names.SPLIT_NAMES and source.spec.sheet is None:
            constants["split"] = tidy(table.place.sheet or "")
        elif title in names.GOLD_NAMES and kind == "annotations" and len(tables) > 1:
            kind = "gold" if _one_rater(table) else kind
        constants |= {role: value for role in CONSTANTS if (value := getattr(source.spec, role))}
        sheets.append(
            LabelSheet(source, file.format, file.checksum, table, kind, constants=constants)
        )
    return sheets


def _one_rater(table: RawTable) -> bool:
    """A sheet called Final may be the gold standard, or the final version of the whole table."""
    words = [keyword(name) for name in table.names]
    return sum(bool(names.LIKE_A_CODER.search(word)) for word in words) < 2 or any(
        word in names.GOLD_NAMES for word in words
    )


def _with_roles(sheets: list[LabelSheet], expected: Expectations) -> list[LabelSheet]:
    """The sheets of one file. Of several sheets, some may hold instructions or the codebook."""
    keyed = any(map(_has_item_column, sheets))
    gold_sheets = [p for p in sheets if keyword(p.table.place.sheet or "") in names.GOLD_NAMES]
    wanted = gold_sheets if sheets[0].source.kind == "gold" and gold_sheets else sheets
    done, errors = [], []
    for sheet in sheets:
        try:
            skip = sheet not in wanted or (len(sheets) > 1 and _is_aside(sheet, keyed))
            done.append(sheet if skip else _laid_out(sheet, expected))
        except NoLabelsError as error:
            errors.append((len(sheet.table), error))
            done.append(sheet)
    if not any(sheet.layout.answers for sheet in done):
        if errors:
            raise max(errors, key=lambda error: error[0])[1]
        raise sheets[0].source.place.error(
            'none of its sheets is seen to hold labels. Name one under "sheet" in study.yml.'
        )
    return _without_strays(done, expected) if len(done) > 1 else done


def _without_strays(sheets: list[LabelSheet], expected: Expectations) -> list[LabelSheet]:
    """A sheet that lists the items with, say, their topic is not one more coder's."""
    if len(expected.vocabularies) > 1 or sheets[0].source.spec.columns:
        return sheets
    (vocabulary,) = expected.vocabularies.values()
    profiles = [
        Profile.of(i, sheet.table.names[a.column], sheet.table.columns[a.column], vocabulary)
        for i, sheet in enumerate(sheets)
        for a in sheet.layout.answers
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


def _has_item_column(sheet: LabelSheet) -> bool:
    stated = sheet.source.spec.columns
    keys = [*names.ROLE_NAMES["id"], *names.ROLE_NAMES["text"], OCCURRENCE]
    keys += map(keyword, stated.get("id", []) + stated.get("text", []))
    return any(keyword(name) in keys for name in sheet.table.names)


def _is_aside(sheet: LabelSheet, others_have_items: bool) -> bool:
    words = {keyword(name) for name in sheet.table.names}
    defines = bool(words & {"definition", "description", "meaning"})
    if sheet.table.has_header and len(words) > 1 and not defines:
        return others_have_items and not _has_item_column(sheet)
    return not _has_item_column(sheet)


def _laid_out(sheet: LabelSheet, expected: Expectations) -> LabelSheet:
    layout = assign_roles(sheet.table, sheet.kind, sheet.source.spec.columns, expected)
    if sheet.table.is_worksheet and OCCURRENCE in sheet.table.names:
        about = {**layout.about, OCCURRENCE: sheet.table.names.index(OCCURRENCE)}
        layout = replace(layout, about=about)
    for role, value in sheet.constants.items():
        if role in layout.about and getattr(sheet.source.spec, role):
            others = set(sheet.table.columns[layout.about[role]].distinct) - {value}
            if others:
                raise sheet.table.place.error(
                    f'study.yml gives it "{role}: {value}", but its {role} column holds '
                    f"{quoted(min(others))}. Remove one of the two."
                )
    if name := sheet.source.spec.name:
        layout = _renamed(layout, sheet, name)
    return replace(sheet, layout=layout)


def _renamed(layout: Layout, sheet: LabelSheet, name: str) -> Layout:
    """The layout with the source's one rater under the name that the study file gives."""
    role = ROLE_OF_KIND[sheet.source.kind]
    raters = {answers.rater for answers in layout.answers if answers.role == role}
    if "coder" in layout.about:
        raters = set(sheet.table.columns[layout.about["coder"]].distinct)
    if len(raters) > 1 and role != "gold":
        raise sheet.table.place.error(
            f"it is given the name {quoted(name)}, but holds {len(raters)} raters. Remove the "
            'name, or choose one rater\'s labels under "columns".'
        )
    answers = [replace(a, rater=name) if a.role == role else a for a in layout.answers]
    return Layout(layout.about, answers)


def _named(sheets: list[LabelSheet]) -> list[LabelSheet]:
    """Each rater goes by the first of their possible names that tells them from the others."""
    peers: dict[tuple[object, ...], list[LabelSheet]] = defaultdict(list)
    for sheet in sheets:
        if sheet.layout.answers:
            variables = frozenset(answers.variable for answers in sheet.layout.answers)
            peers[sheet.kind, variables, *map(sheet.constants.get, CONSTANTS)].append(sheet)
    # A column that is called the same in several files is the question's name, not a rater's.
    columns = Counter(
        name
        for sheet in sheets
        for name in {sheet.table.names[a.column] for a in sheet.layout.answers if a.rater is None}
    )
    chosen = {}
    for group in peers.values():
        options = {sheet: dict(_possible_names(sheet, columns)) for sheet in group}
        uses = Counter(option for own in options.values() for option in own.items())
        for sheet, own in options.items():
            telling = (name for how, name in own.items() if uses[how, name] == 1)
            chosen[sheet] = sheet.source.owner or next(telling, own["path"])
    return [replace(sheet, name=chosen.get(sheet, "")) for sheet in sheets]


def _possible_names(sheet: LabelSheet, columns: Counter[str]) -> Iterator[tuple[str, str]]:
    table, source = sheet.table, sheet.source
    unnamed = [answers for answers in sheet.layout.answers if answers.rater is None]
    if keyword(source.path.stem) in names.GOLD_NAMES and sheet.kind == "annotations":
        yield "gold", source.path.stem
    if len(unnamed) == 1 and sheet.format in ("table", "json") and not source.spec.columns:
        name = table.names[unnamed[0].column]
        word = keyword(name)
        generic = word in _GENERIC_COLUMNS or keyword(unnamed[0].variable) in word
        if columns[name] == 1 and not generic and not names.UNNAMED.fullmatch(word):
            yield "column", name
    title = table.place.sheet or ""
    says_when = tidy(title) in sheet.constants.values()
    if title and not says_when and not names.DEFAULT_SHEET.fullmatch(keyword(title)):
        yield "sheet", tidy(title)
    yield "stem", source.path.stem
    if folder := source.path.absolute().parent.name:
        yield "folder", folder
    yield "path", f"{source.place.file} {title}".strip()
