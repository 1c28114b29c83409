"""Lines of Python, cut down to those that the wanted expressions need."""

from __future__ import annotations

import ast
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from reportgen.model.estimate import Estimate, Kind

_IMPORTS = {
    "krippendorff": "import krippendorff",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    **{
        name: f"from nltk.metrics import {name}"
        for name in ("AnnotationTask", "interval_distance", "jaccard_distance", "masi_distance")
    },
    "stats": "from scipy import stats",
    "metrics": "from sklearn import metrics",
    "ols": "from statsmodels.formula.api import ols",
    "inter_rater": "from statsmodels.stats import inter_rater",
    "anova_lm": "from statsmodels.stats.anova import anova_lm",
    "mcnemar": "from statsmodels.stats.contingency_tables import mcnemar",
}


class Script(NamedTuple):
    """Each of `checks` is an estimate, and the expression that gives its value."""

    imports: list[str]
    setup: list[str]
    checks: list[tuple[Estimate, str]]


@dataclass(frozen=True)
class Recipe:
    """`setup` holds assignments in order, after which a metric's line for one of the
    `situations` gives its value, placed into `around`.

    An expression about one label finds it in the variable `label`, spelt as `labels` says.
    """

    setup: list[str]
    situations: dict[str, object]
    labels: dict[str, str]
    around: str = "{}"

    def _line(self, kind: Kind) -> str | None:
        lines = (line for situation, line in kind.peers.items() if self.situations.get(situation))
        return next(map(self.around.format, lines), None)

    def script(self, estimates: Sequence[Estimate]) -> Script | None:
        label = next((e.scope.label for e in estimates if e.scope.label in self.labels), None)
        checks = [
            (e, code)
            for e in estimates
            if (code := self._line(e.kind))
            and e.scope.label == ((label or "") if "label" in _names(code) else None)
        ]
        if not checks:
            return None
        needed = {name for _, code in checks for name in _names(code)}
        setup: list[str] = []
        for line in reversed([*self.setup, f"label = {as_code(self.labels.get(label or '', ''))}"]):
            if needed & _names(line.partition(" = ")[0]):
                setup.insert(0, line)
                needed |= _names(line)
        return Script([line for name, line in _IMPORTS.items() if name in needed], setup, checks)


def as_code(text: Any) -> str:
    """Printable text, or a list of such, as a Python literal."""
    return json.dumps(text, ensure_ascii=False)


def _names(code: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
