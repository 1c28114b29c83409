"""What the public functions return, and how it looks in a notebook and a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from numbers import Integral, Real
from types import ModuleType
from typing import TYPE_CHECKING, Any, SupportsFloat, get_args

import pandas as pd

from reportgen.analysis.on_demand import MetricsOnDemand
from reportgen.metrics.core.metric import Metric
from reportgen.metrics.core.patterns import Patterns
from reportgen.model.errors import InputError
from reportgen.model.estimate import Estimate, Interval
from reportgen.model.settings import IntervalMethod, IntervalSettings
from reportgen.model.step import Step

if TYPE_CHECKING:
    import altair as alt

    from reportgen.render.charts import Chart


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """One number, with its interval and its worked calculation.

    A notebook displays the calculation with typeset formulas, and `print` gives it as text.
    It compares with numbers as its value does.
    """

    _estimate: Estimate

    @property
    def metric(self) -> str:
        """The metric's name, as in `results.json`."""
        return self._estimate.metric

    @property
    def value(self) -> float | None:
        """None where the metric is undefined; `float(result)` is then NaN."""
        return self._estimate.value

    @property
    def undefined(self) -> str | None:
        """Why there is no value."""
        return self._estimate.undefined

    @property
    def n(self) -> int:
        """The number of items used."""
        return self._estimate.n

    @property
    def interval(self) -> Interval | None:
        """The default 95% interval, computed when first asked for; None if it has no width."""
        return self._estimate.interval

    @property
    def steps(self) -> tuple[Step, ...]:
        """The calculation, one step at a time. The last equation gives the value."""
        return self._estimate.steps

    @property
    def interval_steps(self) -> tuple[Step, ...]:
        """How the default interval came about. The last two equations give its bounds."""
        return self._estimate.interval_steps

    @property
    def signature(self) -> str:
        """The value, its interval and every setting behind them, in one line for a paper."""
        return notebook().signature(self._estimate)

    def confidence_interval(
        self,
        *,
        confidence: float | None = None,
        method: IntervalMethod | None = None,
        resamples: int | None = None,
        seed: int | None = None,
    ) -> Interval | None:
        """An interval with other settings. Where `method` gives none, the default one is used.

        `method` is "auto", "bayesian", "jackknife", "percentile" or "analytic". What is left out
        stays as it was: 0.95, "auto", 2,000 resamples and the seed 0, unless a study set others.
        """
        given = {"confidence": confidence, "method": method, "resamples": resamples, "seed": seed}
        changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
        settings = replace(self._estimate.settings or IntervalSettings(), **changes)
        _check(settings.method, settings.confidence, settings.resamples, settings.seed)
        working = self._estimate.working
        if self.value is None or working is None:
            return None
        return working.interval(settings)

    def __float__(self) -> float:
        return float(self._estimate)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Result):
            return (self.metric, self.value, self.n) == (other.metric, other.value, other.n)
        return float(self) == other

    def __hash__(self) -> int:
        return hash(self.value)

    def __lt__(self, other: SupportsFloat) -> bool:
        return float(self) < _as_number(other)

    def __le__(self, other: SupportsFloat) -> bool:
        return float(self) <= _as_number(other)

    def __gt__(self, other: SupportsFloat) -> bool:
        return float(self) > _as_number(other)

    def __ge__(self, other: SupportsFloat) -> bool:
        return float(self) >= _as_number(other)

    def __round__(self, digits: int | None = None) -> float:
        return round(float(self), digits)

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)

    def __str__(self) -> str:
        return notebook().as_text(notebook().calculation(self._estimate))

    def _repr_markdown_(self) -> str:
        return notebook().as_markdown(notebook().calculation(self._estimate))

    def __repr__(self) -> str:
        shown = f"undefined={self.undefined!r}" if self.value is None else f"value={self.value:.3f}"
        return f"Result({self.metric}, {shown}, n={self.n})"


class Results(Mapping[str, Result]):
    """Every metric that applies, by name. It cannot be changed.

    A notebook displays it as a table, and so does `print`.
    """

    def __init__(
        self,
        data: Patterns,
        metrics: Sequence[Metric[Patterns]],
        label_metrics: Sequence[Metric[Patterns]] = (),
        labels: Sequence[Any] = (),
    ) -> None:
        self._data, self._label_metrics = data, label_metrics
        self._labels = () if data.scheme.numeric else labels
        self._results = {m.kind.name: measure(m, data) for m in metrics if m.applies(data)}

    def __getitem__(self, metric: str) -> Result:
        if metric not in self._results:
            raise KeyError(f"{metric!r} is not among these results: {', '.join(self)}")
        return self._results[metric]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    @property
    def per_label(self) -> dict[Any, Results]:
        """Each label's own results. A numeric scale has none."""
        return dict(zip(self._labels, self._per_label, strict=True))

    @cached_property
    def _per_label(self) -> list[Results]:
        choices = range(len(self._labels))
        return [Results(self._data.binary(choice), self._label_metrics) for choice in choices]

    def to_frame(self, *, per_label: bool = False) -> pd.DataFrame:
        """A row per metric, or per label and metric, with its value and default interval."""
        by_label = self.per_label if per_label else {None: self}
        rows = [
            as_row(one) | {"label": name}
            for name, results in by_label.items()
            for one in results.values()
        ]
        numbers, words = ["value", "low", "high"], ["interval", "caveat", "undefined"]
        frame = pd.DataFrame(rows, columns=["label", "metric", *numbers, "n", *words])
        frame = frame.astype(dict.fromkeys(numbers, float)).set_index(["label", "metric"])
        return frame if per_label else frame.droplevel("label")

    def chart(self, *, per_label: bool = False) -> alt.LayerChart:
        """An Altair chart of the values with their intervals, or of each label's.

        It leaves out the undefined ones, and those where higher is worse.
        """
        from reportgen.render.charts import Point, intervals

        by_label = self._by_label() if per_label else {"": self._estimates()}
        points = [
            Point(name, e, e.kind.title) if per_label else Point(e.kind.title, e)
            for name, estimates in by_label.items()
            for e in estimates.values()
            if e.kind.better == "higher"
        ]
        return _drawn(intervals(points))

    def matrix_chart(self) -> alt.LayerChart:
        """An Altair heat map of the items by two raters' labels, or of more coders' pairs."""
        from reportgen.render.charts import matrix

        return _drawn(matrix(MetricsOnDemand(self._data).matrix))

    def _estimates(self) -> dict[str, Estimate]:
        return {metric: result._estimate for metric, result in self.items()}

    def _by_label(self) -> dict[str, dict[str, Estimate]]:
        names = self._data.scheme.choices
        return {name: one._estimates() for name, one in zip(names, self._per_label, strict=False)}

    def __str__(self) -> str:
        return notebook().as_text(notebook().summary(self._estimates(), self._by_label()))

    def _repr_markdown_(self) -> str:
        return notebook().as_markdown(notebook().summary(self._estimates(), self._by_label()))

    def __repr__(self) -> str:
        return "Results(\n" + "".join(f"    {result!r},\n" for result in self.values()) + ")"


def _check(method: Any, confidence: Any, resamples: Any, seed: Any) -> None:
    require_one_of("method", method, get_args(IntervalMethod))
    if not (isinstance(confidence, Real) and 0 < float(confidence) < 1):
        raise InputError(f"confidence is {confidence!r}. Give a share between 0 and 1, as 0.9.")
    for name, number, least in (("resamples", resamples, 100), ("seed", seed, 0)):
        if not (isinstance(number, Integral) and int(number) >= least):
            raise InputError(f"{name} is {number!r}. Give a whole number from {least} up.")


def _as_number(other: Any) -> Any:
    return float(other) if isinstance(other, Result) else other


def measure(metric: Metric[Patterns], data: Patterns) -> Result:
    return Result(metric.estimate(data, settings=IntervalSettings()))


def as_row(result: Result) -> dict[str, Any]:
    row = {key: getattr(result, key) for key in ("metric", "value", "n", "undefined")}
    if found := result.interval:
        row.update(low=found.low, high=found.high, interval=found.method, caveat=found.caveat)
    return row


def require_one_of(name: str, value: Any, choices: tuple[Any, ...]) -> None:
    if not isinstance(value, str | None) or value not in choices:
        raise InputError(f"{name} is {value!r}. Choose from {', '.join(map(repr, choices))}.")


def notebook() -> ModuleType:
    """Imported late, as computing a number needs no templates."""
    return import_module("reportgen.render.notebook")


def _drawn(chart: Chart | None) -> alt.LayerChart:
    if chart is None:
        raise InputError("There is nothing to draw: none of these results has a value.")
    return chart.standalone()
