"""A whole study from Python: `analyse`, and what it returns."""

from __future__ import annotations

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from reportgen.api.result import Result, as_row, notebook
from reportgen.model.estimate import NARROWING
from reportgen.model.table import Table
from reportgen.read.content.python_checks import warn
from reportgen.render.document.blocks import text_of

if TYPE_CHECKING:
    import altair as alt

    from reportgen.analysis.core.results import StudyResults
    from reportgen.render.document.exhibits import Exhibits


class WordedNotice(NamedTuple):
    """What was merged, skipped or assumed, as in `results.json`."""

    code: str
    severity: str
    message: str


def analyse(source: Any = None, /, **keys: Any) -> Analysis:
    """Analyse a study as `reportgen build` does, from files or from tables in memory.

    `source` is a study file, a folder, a file of annotations, a DataFrame or a list of those.
    Every key of a study file is a keyword, and overrides the file. Wherever a key takes a file, it
    takes a DataFrame, a Series or a list of labels too, and `predictions` may map names to them.
    `gold` and `predictions` may also name columns of a DataFrame that is the `source`.
    A source's own keys, such as `columns`, apply to the annotations.
    Each warning about the data is also issued through `warnings`.

    >>> import pandas as pd
    >>> coding = pd.DataFrame({"Ben": list("aabbdcccedda"), "Gerry": list("babbbccceddd")})
    >>> analyse(coding).get("krippendorff_alpha")
    Result(krippendorff_alpha, value=0.692, n=12)
    """
    from reportgen.api.keywords import as_request
    from reportgen.publish.report import compute

    analysis = Analysis(compute(*as_request(source, keys)))
    for notice in analysis.notices if analysis._results.warnings else ():
        if notice.severity == "warning":
            warn(f"[{notice.code}] {notice.message}")
    return analysis


class Analysis:
    """Everything that a report says of a study. A notebook displays it as the report's Summary."""

    def __init__(self, results: StudyResults) -> None:
        self._results = results

    def get(self, metric: str, **scope: Any) -> Result:
        """One estimate, by its metric's name in `results.json`.

        `scope` narrows it by `variable`, `model`, `versus`, `label`, `coders` (a pair), `coder`,
        `subset`, `run`, `round`, `split` or `variant`. An omitted round or split is the one that
        the report leads with. If none matches, or several do, the error lists the choices.
        """
        return Result(self._results.get(metric, **scope))

    def to_frame(self) -> pd.DataFrame:
        """A row for every estimate, with its scope, its value and its interval."""
        rows = [
            {"id": e.id, "variable": e.scope.variable, "coders": e.scope.coders}
            | as_row(Result(e))
            | e.scope.narrowing
            for e in self._results.estimates
        ]
        scope = [key for key in ("coders", *NARROWING) if any(row.get(key) for row in rows)]
        numbers, words = ["value", "low", "high"], ["interval", "caveat", "undefined"]
        frame = pd.DataFrame(
            rows, columns=["metric", "variable", *scope, *numbers, "n", *words, "id"]
        )
        return frame.astype(dict.fromkeys(numbers, float))

    @property
    def notices(self) -> list[WordedNotice]:
        """Each with its `code`, `severity` and `message`, the warnings first."""
        from reportgen.render.wording import message

        return [WordedNotice(n.code, n.severity, message(n)) for n in self._results.notices]

    @property
    def tables(self) -> list[str]:
        """The names of the report's tables, as its page "Tables and figures" lists them."""
        return self._exhibits.names("table")

    @property
    def figures(self) -> list[str]:
        """The names of the report's figures."""
        return self._exhibits.names("figure")

    def table(self, name: str) -> pd.DataFrame:
        """One of the report's tables, unrounded, with each end of an interval in a column."""
        from reportgen.render.downloads.exhibits import in_numbers

        shown = self._exhibits.get("table", name)
        assert isinstance(shown.content, Table)
        first, *others = in_numbers(shown.content).columns
        frame = pd.DataFrame(dict(enumerate(_as_series(column.cells) for column in others)))
        frame.index = pd.Index(list(first.cells), name=first.title)
        frame.columns = pd.Index([column.title for column in others], name=shown.content.across)
        frame.attrs["caption"] = text_of(shown.children)
        return frame

    def figure(self, name: str) -> alt.LayerChart:
        """One of the report's figures, as an Altair chart."""
        chart = self._exhibits.get("figure", name).content
        assert not isinstance(chart, Table)
        return chart.standalone()

    @cached_property
    def _exhibits(self) -> Exhibits:
        from reportgen.render.site.pages import exhibits_of

        return exhibits_of(self._results)

    def write(self, target: str | os.PathLike[str] = "report") -> Path:
        """Write the site into a folder, and return its first page.

        A name with a suffix, such as `appendix.pdf`, gives the appendix in that format instead.
        """
        path = Path(target)
        if path.suffix[1:2].isalpha() and not path.is_dir():
            from reportgen.publish.export import check_target, write_appendix

            check_target(path)
            write_appendix(self._results, path, warn)
            return path
        from reportgen.publish.report import write_report

        write_report([self._results], path)
        return path / "site" / "index.html"

    @cached_property
    def _summary(self) -> Any:
        return notebook().study_summary(self._results)

    def __str__(self) -> str:
        return notebook().as_text(self._summary)

    def _repr_markdown_(self) -> str:
        return notebook().as_markdown(self._summary)

    def __repr__(self) -> str:
        study, found = self._results.study, self._results
        counts = f"{len(study.items):,} items, {len(found.estimates):,} estimates"
        return (
            f"Analysis({counts}, {len(found.warnings)} warning{'s' * (len(found.warnings) != 1)})"
        )


def _as_series(cells: Any) -> pd.Series:
    """As numbers if all are, with NaN for any that is empty or undefined."""
    given = pd.Series(list(cells), dtype=object)
    numbers = pd.to_numeric(given, errors="coerce")
    is_text = numbers.isna() & given.notna() & ~given.isin(["", "undefined"])
    return given if is_text.any() else numbers
