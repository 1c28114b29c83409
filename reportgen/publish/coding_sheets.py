"""A random sample of a corpus: an empty sheet for each coder, and the study file to read them."""

import hashlib
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from reportgen.model.arrays import Ints
from reportgen.model.errors import InputError
from reportgen.model.scheme import Scheme
from reportgen.publish.files import write_new
from reportgen.publish.starter import starter_text
from reportgen.publish.worksheet_files import Worksheet
from reportgen.read import Options, read_study
from reportgen.read.config.request import STUDY_FILE, variables_of
from reportgen.read.config.spec import StudySpec
from reportgen.read.config.study_file import load_study_file
from reportgen.read.corpus import Corpus
from reportgen.read.files.place import Place, quoted
from reportgen.read.files.text import shown_name
from reportgen.read.layout.statement import variable_keys

NUMBERED_CORPUS = "corpus-with-ids.csv"
_FILE_NAME = re.compile(r"\w([\w .'’()-]{0,78}[\w)])?")


@dataclass(frozen=True, eq=False)
class Draw:
    """The rows of a corpus that were drawn, in the order of the sheets.

    `groups` counts the groups drawn and all there were, and `excluded` the items coded before.
    """

    corpus: Corpus
    rows: Ints
    seed: int
    groups: tuple[int, int] | None
    excluded: int


def draw(corpus: Corpus, items: int, seed: int, coded: Collection[str] = ()) -> Draw:
    """Whole groups, or single items, in the order of the SHA-256 of seed and name.

    That order is the same on every computer, and a larger sample holds every smaller one.
    """
    ids, members = corpus.cells["id"], dict[str, list[int]]()
    for row, (name, group) in enumerate(zip(ids, corpus.cells.get("group", ids), strict=True)):
        if name not in coded:
            members.setdefault(group or f"item {name}", []).append(row)
    available = sum(map(len, members.values()))
    if items > available:
        left = " that are not yet coded" * (available < len(corpus))
        raise Place(corpus.file).error(f"it has {available:,} items{left}. Ask for no more.")
    rows: list[int] = []
    order = sorted(members, key=lambda name: hashlib.sha256(f"{seed}:{name}".encode()).digest())
    taken = 0
    while len(rows) < items:
        rows += members[order[taken]]
        taken += 1
    groups = (taken, len(members)) if "group" in corpus.cells else None
    if groups and taken == 1 and len(rows) > 1:
        raise Place(corpus.file).error(
            f"one group of the column {quoted(corpus.headings['group'])} would fill the whole "
            "sample. Ask for more items, or draw single items with --group none."
        )
    return Draw(corpus, np.array(rows), seed, groups, len(corpus) - available)


def write_sample(
    corpus: Corpus, items: int, seed: int, options: Options, earlier: Path | None, folder: Path
) -> tuple[Draw, list[Path]]:
    """Write all the files or, if any is there already, none. `earlier` is a pilot's study file."""
    coders = options.coders or ()
    _check_names(coders)
    spec = load_study_file(earlier, shown_name(earlier)) if earlier else StudySpec()
    variables = variables_of(spec, options)
    drawn = draw(corpus, items, seed, _coded_before(corpus, earlier, spec))
    schemes = {
        name: Scheme(tuple(one.labels), one.level, True, one.labels, tuple(one.labels))
        for name, one in variables.items()
    }
    if clash := schemes.keys() & {*corpus.cells, "note"}:
        raise InputError(f"A variable cannot be called {quoted(min(clash))} on a coding sheet.")
    columns = {role: cells[drawn.rows] for role, cells in corpus.cells.items()}
    columns |= dict.fromkeys([*schemes, "note"], np.full(len(drawn.rows), "", dtype=object))
    sheet, targets = Worksheet(columns, schemes, "coding"), [folder / f"{c}.xlsx" for c in coders]
    files = {target: sheet.as_xlsx(Place(shown_name(target))) for target in targets}
    if numbered := "id" not in corpus.headings:
        files[folder / NUMBERED_CORPUS] = Worksheet(corpus.cells, {}).as_csv()
    text = starter_text(
        "sample.yml.j2",
        draw=drawn,
        coders=coders,
        unit=spec.about.unit,
        variables={name: variable_keys(one) for name, one in variables.items()},
        is_codebook=bool(spec.variables),
        numbered=NUMBERED_CORPUS if numbered else None,
    )
    return drawn, write_new(files | {folder / STUDY_FILE: text.encode()})


def _check_names(coders: Sequence[str]) -> None:
    for place, name in enumerate(coders):
        if not _FILE_NAME.fullmatch(name):
            raise InputError(
                f"--coders: {quoted(name)} cannot name a file. Use letters, digits and spaces."
            )
        if name.casefold() in map(str.casefold, coders[:place]):
            raise InputError(f"--coders: {quoted(name)} is listed twice. Give each their own name.")


def _coded_before(corpus: Corpus, earlier: Path | None, spec: StudySpec) -> set[str]:
    """The ids of the corpus's items that people have rated in the earlier study."""
    if earlier is None or not (spec.annotations or spec.gold):
        return set()
    study = read_study([earlier])
    rated = np.zeros(len(study.items), dtype=bool)
    for variable in study.variables:
        rated[variable.ratings.by(lambda rater: rater.role != "model").item] = True
    if study.items.occurrence is None:
        return set(study.items.ids[rated])
    texts = set(() if study.items.texts is None else study.items.texts[rated])
    pairs = zip(corpus.cells["id"], corpus.cells.get("text", ()), strict=False)
    return {name for name, text in pairs if text in texts}
