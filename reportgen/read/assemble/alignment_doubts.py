"""Asking of each run of each model whether its replies were matched with the right items."""

from collections.abc import Iterator, Mapping

import numpy as np

from reportgen.model.arrays import MISSING
from reportgen.model.notices.base import Notice
from reportgen.model.study import Items
from reportgen.read.align.matching import Matching
from reportgen.read.align.misalignment import Misalignment, ReplyRun
from reportgen.read.align.rows import Rows
from reportgen.read.assemble.judgements import Judgements
from reportgen.read.assemble.variables import Rated


def alignment_doubts(
    rows: Rows, matching: Matching, judgements: Mapping[str, Judgements], rated: Rated, items: Items
) -> Iterator[Notice]:
    """At most one doubt for each sheet of predictions."""
    waiting = {n for n, sheet in enumerate(rows.sheets) if sheet.kind == "predictions"}
    # Bare lists by people follow the order of a model that has ids, which is as open to doubt.
    by_people = rows.in_sheets([sheet.kind != "predictions" for sheet in rows.sheets])
    bare = matching.by_position[by_people].all()
    for variable in rated.variables if waiting else ():
        given, ratings = judgements[variable.name], variable.ratings
        check = Misalignment(rows, rated.item, items, ratings)
        for code, rater in enumerate(given.raters):
            if rater.role != "model" or rater not in ratings.raters:
                continue
            labels = np.append(ratings.column(ratings.raters.index(rater)), MISSING)
            answered = given.row[given.rater == code]
            for sheet in sorted(waiting.intersection(np.unique(rows.sheet[answered]).tolist())):
                row = answered[rows.sheet[answered] == sheet]
                item = rated.item[row]
                run = ReplyRun(
                    sheet, row, labels[item], item, bool(bare or matching.by_position[row[0]])
                )
                doubt = check.doubt(run)
                # A model may well be at chance on one question of several.
                if doubt and (len(rated.variables) == 1 or doubt.code == "misaligned-items"):
                    waiting.remove(sheet)
                    yield doubt
