"""Tables and references for a manuscript written in LaTeX."""

from __future__ import annotations

import re
from collections.abc import Mapping

from reportgen.model.table import Column, Table
from reportgen.render import cells
from reportgen.render.document.blocks import text_of
from reportgen.render.document.grid import Line, SetTable
from reportgen.render.library.references import Reference
from reportgen.render.math.formulas import GREEK
from reportgen.render.text import one_line

LONGEST_UNWRAPPED = 50
# All that reportgen itself writes is spelt so that pdfLaTeX can set it.
_SPELLINGS = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{letter: f"$\\{name}$" for name, letter in GREEK.items()},
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}",
    "*": "{*}", "`": r"\textasciigrave{}", '"': r"\texttt{\char34}",
    "−": "$-$", "×": r"$\times$", "≈": r"$\approx$", "≤": r"$\leq$", "≥": r"$\geq$",
    "∅": r"$\emptyset$", "→": r"$\rightarrow$", "†": r"\dag{}", "…": r"\dots{}",
    "‘": "`", "’": "'", "“": "``", "”": "''", "–": "--", "—": "---", "\u00a0": "~",
}  # fmt: skip
_TRANSLATION = str.maketrans(_SPELLINGS)


def escaped(text: str) -> str:
    r"""
    >>> print(escaped("80% of κ_1 & \\input"))
    80\% of $\kappa$\_1 \& \textbackslash{}input
    """
    return one_line(text).translate(_TRANSLATION)


def table(block: Table, caption: str, label: str) -> str:
    """Needs the package booktabs. With no caption, it is a bare tabular."""
    laid = SetTable(block)
    width, head = len(laid.head), [_row(tuple(cell[:1] for cell in laid.head))]
    if laid.across:
        over = rf" & \multicolumn{{{width - 1}}}{{c}}{{{escaped(laid.across)}}} \\"
        head = [over, rf"\cmidrule(l){{2-{width}}}", *head]
    body, foot = map(_row, laid.rows), [r"\midrule", _row(laid.totals)] if laid.totals else []
    lines = [
        rf"\begin{{tabular}}{{{''.join(map(_alignment, block.columns))}}}",
        *(r"\toprule", *head, r"\midrule", *body, *foot, r"\bottomrule"),
        r"\end{tabular}",
    ]
    if caption:
        said = escaped(" ".join([caption, *laid.notes]))
        opening = [r"\begin{table}", r"\centering\small", rf"\caption{{{said}}}"]
        lines = [*opening, rf"\label{{tab:{label}}}\smallskip", *lines, r"\end{table}"]
    return "\n".join([r"% Needs \usepackage{booktabs}.", *lines, ""])


def _alignment(column: Column) -> str:
    if any(map(cells.is_numeric, column.cells)):
        return "r"
    is_prose = any(len(cells.plain(cell)) > LONGEST_UNWRAPPED for cell in column.cells)
    return r"p{0.5\linewidth}" if is_prose else "l"


def _row(line: Line) -> str:
    return " & ".join(escaped(text_of(cell)) for cell in line) + r" \\"


def bibliography(works: Mapping[str, Reference]) -> str:
    def entry(key: str, work: Reference) -> str:
        fields = {name: escaped(work[name]) for name in work if name not in ("type", "cite")}
        # A style may put a title in lower case, names and all, except within braces.
        fields["title"] = re.sub(r"(?<=\s)\w*[A-Z]\w*", r"{\g<0>}", fields["title"])
        lines = "".join(f"  {name} = {{{said}}},\n" for name, said in fields.items())
        return f"@{work['type']}{{{key},\n{lines}}}\n"

    return "\n".join(entry(key, work) for key, work in works.items())
