"""From files to sheets: tables whose columns have roles."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from reportgen import progress
from reportgen.model.errors import InputError
from reportgen.read.config.sources import Source, TableFile
from reportgen.read.config.spec import Kind
from reportgen.read.content import names
from reportgen.read.content.column import TextColumn
from reportgen.read.content.spelling import keyword, tidy
from reportgen.read.content.table import RawTable
from reportgen.read.files.place import quoted
from reportgen.read.labels.vocabulary import Vocabulary
from reportgen.read.layout.blocks import filled_down
from reportgen.read.layout.draft import ROLE_OF_KIND, Draft, Expectations, Layout, NoLabelsError
from reportgen.read.layout.platforms import as_exported
from reportgen.read.layout.profiles import Profile, families, is_akin
from reportgen.read.layout.reshape import reshaped
from reportgen.read.layout.resolver import layouts
from reportgen.read.layout.shapes.lists import with_lists_spread
from reportgen.read.layout.worksheet import OCCURRENCE, as_gold, is_worksheet

CONSTANTS = ("split", "subset", "round", "run")


@dataclass(frozen=True, eq=False)
class LabelSheet:
    """One file or sheet. Its layout is empty if it was skipped for holding no labels.

    `saved` is the table as the file has it, and `table` the same in the shape that later stages
    read. `constants` hold for all its rows, and `name` is the rater's where no column gives one.
    It could be read in so many `choices` of ways.
    """

    source: Source
    format: str
    checksum: str
    saved: RawTable
    table: RawTable
    kind: Kind
    layout: Layout = field(default_factory=Layout)
    constants: Mapping[str, str] = field(default_factory=dict)
    name: str = ""
    choices: int = 0
    ids: TextColumn | None = None
    """The items' ids, where the sheet's key is another column of the file that has them."""

    lent: frozenset[int] = frozenset()
    """Columns with no role here, by which another sheet finds these items."""

    def keyed_by(self, role: str, column: int) -> "LabelSheet":
        """With this column as the id or the text, in place of any that had the role."""
        return replace(self, layout=self.layout.with_role(role, column, "shared-key"))

    def has(self, role: str) -> bool:
        return role in self.layout.about or role in self.constants

    def column(self, role: str) -> TextColumn:
        """The column with this role, empty where there is none."""
        if role == "id" and self.ids is not None:
            return self.ids
        if role in self.layout.about and role not in self.constants:
            return self.table.columns[self.layout.about[role]]
        return TextColumn.constant(self.constants.get(role, ""), len(self.table))


def read_sheets(
    files: Sequence[TableFile], expected: Expectations, choice: int = 0
) -> list[LabelSheet]:
    """The files' sheets. One that can be read in several ways is read in the way of this rank."""
    coding = [t for file in files if file.source.kind == "annotations" for t in file.content]
    found = [_tables(file, expected, all_coding=len(coding) == 1) for file in files]
    folders = {file.source.path.parent.name for file in files if file.source.kind == "annotations"}
    if len(folders) > 1 and all(keyword(name).startswith("round") for name in folders):
        found = [list(map(_in_folders_round, in_file)) for in_file in found]
    progress.report("Finding the roles of the columns")
    wanted = [sheet for in_file in found for sheet in _of_items(in_file)]
    peers: dict[object, list[RawTable]] = defaultdict(list)
    for sheet in wanted:
        peers[_circle(sheet)].append(sheet.table)
    done: dict[LabelSheet, LabelSheet] = {}
    errors: dict[LabelSheet, NoLabelsError] = {}

    def lay_out(sheets: Iterable[LabelSheet], expected: Expectations) -> None:
        for sheet in sheets:
            beside = [table for table in peers[_circle(sheet)][:6] if table is not sheet.table]
            try:
                done[sheet] = _laid_out(sheet, replace(expected, beside=beside), choice)
            except NoLabelsError as error:
                done[sheet], errors[sheet] = sheet, error

    def is_settled(sheet: LabelSheet) -> bool:
        return done[sheet].choices < 2 and not has_new_variables(sheet)

    def has_new_variables(sheet: LabelSheet) -> bool:
        return not set(variables_of([done[sheet]])) <= set(expected.vocabularies)

    expected = replace(expected, alone=len(wanted) == 1)
    lay_out(wanted, expected)
    # The labels of the tables that are clear help with the others.
    if unsettled := [sheet for sheet in wanted if not is_settled(sheet)]:
        settled = [done[sheet] for sheet in wanted if is_settled(sheet)]
        if labels := [p for sheet in settled[:20] for p in _profiles(sheet, expected, 0)]:
            lay_out(unsettled, replace(expected, labels=labels))
    # So do the variables of a table that holds a codebook. On one of several such sheets, two
    # variables can look like two coders by luck.
    clear = {
        frozenset(s.saved.names) for s in wanted if has_new_variables(s) and done[s].choices < 2
    }
    unlucky = [s for s in wanted if done[s].choices > 1 and frozenset(s.saved.names) in clear]
    if codebooks := [done[s] for s in wanted if has_new_variables(s) and s not in unlucky]:
        (usual,) = expected.vocabularies.values()
        codebook = {v: Vocabulary(v, usual.spec, usual.place) for v in variables_of(codebooks)}
        lacking = {s: done[s] for s in wanted if set(variables_of([done[s]])) != set(codebook)}
        drafted = [sheet for sheet in lacking if has_new_variables(sheet) and sheet not in unlucky]
        lay_out(dict.fromkeys([*lacking, *unlucky]), replace(expected, vocabularies=codebook))
        for sheet in drafted:
            if len(done[sheet].layout.answers) <= len(lacking[sheet].layout.answers):
                done[sheet] = lacking[sheet]
    sheets = []
    for in_file in found:
        laid_out = [done.get(sheet, sheet) for sheet in in_file]
        if not any(sheet.layout.answers for sheet in laid_out):
            raise _no_labels(in_file, errors)
        sheets += _without_strays(_without_summaries(laid_out, expected), expected)
    coders = {a.rater for sheet in sheets for a in sheet.layout.answers if a.role == "coder"}
    return [_without_coders(sheet, coders - {None}) for sheet in sheets]


def _circle(sheet: LabelSheet) -> object:
    """Coders' tables are compared within a round and split, and gold with replies."""
    return tuple(sheet.constants.items()) if sheet.kind == "annotations" else None


def variables_of(sheets: Iterable[LabelSheet]) -> list[str]:
    return list(dict.fromkeys(a.variable for sheet in sheets for a in sheet.layout.answers))


def _in_folders_round(sheet: LabelSheet) -> LabelSheet:
    if sheet.kind != "annotations":
        return sheet
    return replace(
        sheet, constants={"round": tidy(sheet.source.path.parent.name), **sheet.constants}
    )


def _without_coders(sheet: LabelSheet, coders: set[str | None]) -> LabelSheet:
    """Predictions are often saved in a copy of the coding sheet, whose coders are no models."""
    layout = sheet.layout
    models = [answers for answers in layout.answers if answers.rater not in coders]
    if sheet.kind != "predictions" or sheet.source.spec.columns or not models:
        return sheet
    claims = [c for c in layout.claims if not c.answers or c.answers.rater not in coders]
    return replace(sheet, layout=replace(layout, answers=models, claims=claims))


def _tables(file: TableFile, expected: Expectations, all_coding: bool) -> list[LabelSheet]:
    """`all_coding` says that the coders' labels are in a single table."""
    source, tables, sheets = file.source, file.content, []
    worksheets = list(filter(is_worksheet, tables)) if source.kind == "gold" else []
    decisions = [as_gold(table, expected.vocabularies) for table in worksheets]
    for table in decisions or (filled_down(as_exported(table)) for table in tables):
        title, kind = keyword(table.place.sheet or ""), source.kind
        if kind == "annotations" and all_coding and len(expected.vocabularies) == 1:
            table = with_lists_spread(table, source.spec, *expected.vocabularies.values())
        constants = {}
        if title.startswith("round") and kind != "predictions":
            constants["round"] = tidy(table.place.sheet or "")
        elif title in names.SPLIT_NAMES and source.spec.sheet is None:
            constants["split"] = tidy(table.place.sheet or "")
        elif title in names.GOLD_NAMES and kind == "annotations" and len(tables) > 1:
            kind = "gold" if _one_rater(table) else kind
        constants |= {role: value for role in CONSTANTS if (value := getattr(source.spec, role))}
        sheets.append(
            LabelSheet(source, file.format, file.checksum, table, table, kind, constants=constants)
        )
    return sheets


def _one_rater(table: RawTable) -> bool:
    """A sheet called Final may be the gold standard, or the final version of the whole table."""
    words = [keyword(name) for name in table.names]
    return sum(bool(names.LIKE_A_CODER.search(word)) for word in words) < 2 or any(
        word in names.GOLD_NAMES for word in words
    )


def _of_items(sheets: list[LabelSheet]) -> list[LabelSheet]:
    """Of one file's sheets, those that are not plainly instructions or the codebook."""
    keyed = any(map(_has_item_column, sheets))
    gold_sheets = [s for s in sheets if keyword(s.table.place.sheet or "") in names.GOLD_NAMES]
    wanted = gold_sheets if sheets[0].source.kind == "gold" and gold_sheets else sheets
    return [sheet for sheet in wanted if len(sheets) == 1 or not _is_aside(sheet, keyed)]


def _no_labels(sheets: list[LabelSheet], errors: Mapping[LabelSheet, NoLabelsError]) -> InputError:
    if tried := [sheet for sheet in sheets if sheet in errors]:
        return errors[max(tried, key=lambda sheet: len(sheet.table))]
    return sheets[0].source.place.error(
        'none of its sheets is seen to hold labels. Name one under "sheet" in study.yml.'
    )


def _profiles(sheet: LabelSheet, expected: Expectations, position: int) -> list[Profile]:
    """Of the sheet's columns of labels, each under the position given."""
    vocabulary, table = next(iter(expected.vocabularies.values())), sheet.table
    columns = [answers.column for answers in sheet.layout.answers[:20]]
    return [Profile.of(position, table.names[i], table.columns[i], vocabulary) for i in columns]


def _without_summaries(sheets: list[LabelSheet], expected: Expectations) -> list[LabelSheet]:
    """A short sheet that defines the labels, or has other figures such as their counts."""
    main = max(sheets, key=lambda sheet: len(sheet.table) * bool(sheet.layout.answers))

    def is_summary(sheet: LabelSheet) -> bool:
        is_short = sheet.layout.answers and 5 * len(sheet.table) <= len(main.table)
        if not is_short or sheet.constants or sheet.source.spec.columns:
            return False
        figures, labels = _profiles(sheet, expected, 0), _profiles(main, expected, 0)
        ours, theirs = (set(one.table.columns[0].distinct) for one in (sheet, main))
        are_figures = all(one.is_numeric and not is_akin(one, labels) for one in figures)
        in_use = {label for one in labels for label in one.labels}
        defines = any(
            len(sheet.table) == len(in_use) and one.labels.keys() == in_use for one in figures
        )
        return (are_figures and ours.isdisjoint(theirs)) or (defines and not shares_items(sheet))

    def shares_items(sheet: LabelSheet) -> bool:
        keys = (set(one.column(role).distinct) for role in ("id", "text") for one in (sheet, main))
        ids, other_ids, texts, other_texts = keys
        return bool(ids & other_ids or texts & other_texts)

    return [replace(s, layout=Layout(), choices=0) if is_summary(s) else s for s in sheets]


def _without_strays(sheets: list[LabelSheet], expected: Expectations) -> list[LabelSheet]:
    """A sheet that lists the items with, say, their topic is not one more coder's."""
    if len(sheets) < 2 or len(variables_of(sheets)) > 1 or sheets[0].source.spec.columns:
        return sheets
    groups = families([p for i, sheet in enumerate(sheets) for p in _profiles(sheet, expected, i)])
    usual = (*names.GOLD_NAMES, *names.GENERIC_NAMES, *map(keyword, expected.vocabularies))
    # One with the same headings as another is a coder who writes the labels in another way.
    headings = Counter(sheet.table.names for sheet in sheets)
    strays = {
        first.position
        for first, *others in groups
        if not others
        and headings[sheets[first.position].table.names] == 1
        and len(sheets[first.position].layout.answers) == 1
        and not (keyword(first.name) in usual or first.named_as_coder)
    }
    if len(strays) == len(groups):
        return sheets
    return [
        replace(sheet, layout=Layout(), choices=0) if i in strays else sheet
        for i, sheet in enumerate(sheets)
    ]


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


def _laid_out(sheet: LabelSheet, expected: Expectations, choice: int) -> LabelSheet:
    draft = Draft(sheet.saved, sheet.kind, sheet.source.spec, expected)
    ways = layouts(draft)
    table, layout = reshaped(draft, ways[min(choice, len(ways) - 1)])
    constants = {**layout.keys, **sheet.constants}
    sheet = replace(sheet, table=table, constants=constants, choices=len(ways))
    if sheet.table.is_worksheet and OCCURRENCE in sheet.table.names:
        layout = layout.with_role(OCCURRENCE, sheet.table.names.index(OCCURRENCE), "format")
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
    return replace(layout, answers=answers)
