"""The one list of the metrics that a study of labels is offered, in the order of its tables."""

from collections.abc import Collection
from typing import Any

from reportgen.metrics.agreement.alpha import KrippendorffAlpha
from reportgen.metrics.agreement.icc import Icc
from reportgen.metrics.agreement.kappa import CohenKappa, CongerKappa, LightKappa
from reportgen.metrics.agreement.kendall import KendallW
from reportgen.metrics.agreement.observed import PercentAgreement, SpecificAgreement
from reportgen.metrics.agreement.pooled import BrennanPrediger, FleissKappa, GwetAc, ScottPi
from reportgen.metrics.core.metric import Metric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.scales.moments import (
    LinConcordance,
    MeanDifference,
    PearsonR,
    RootMeanSquaredError,
)
from reportgen.metrics.scales.ranks import KendallTauB, SpearmanRho
from reportgen.metrics.scores.classification import Accuracy, InvalidRate, Mcc
from reportgen.metrics.scores.f1 import (
    F1,
    Macro,
    MicroF1,
    Precision,
    Recall,
    Specificity,
    WeightedF1,
)
from reportgen.metrics.scores.ordinal_error import AdjacentAccuracy, MeanAbsoluteError
from reportgen.model.estimate import Compared
from reportgen.model.scheme import Level
from reportgen.registry import Registry

METRICS: Registry[Metric[Patterns]] = Registry(
    Accuracy(),
    Macro("f1"),
    Macro("precision"),
    Macro("recall"),
    WeightedF1(),
    MicroF1(),
    Mcc(),
    PercentAgreement(),
    SpecificAgreement(),
    CohenKappa(),
    CohenKappa("linear"),
    CohenKappa("quadratic"),
    KrippendorffAlpha(),
    KrippendorffAlpha("jaccard"),
    KrippendorffAlpha("masi"),
    ScottPi(),
    FleissKappa(),
    CongerKappa(),
    LightKappa(),
    GwetAc(),
    GwetAc("quadratic"),
    BrennanPrediger(),
    *(Icc(model, averaged) for averaged in (False, True) for model in (1, 2, 3)),
    KendallW(),
    MeanAbsoluteError(),
    AdjacentAccuracy(),
    SpearmanRho(),
    KendallTauB(),
    PearsonR(),
    LinConcordance(),
    MeanDifference(),
    RootMeanSquaredError(),
    InvalidRate(),
    Precision(),
    Recall(),
    F1(),
    Specificity(),
)
register = METRICS.register


def offered(compared: Compared, data: Patterns | None = None, *, named: bool = True) -> list[Any]:
    """The metrics for these raters; with `data`, those that it calls for.

    For metrics by label, `data` holds all labels. `named` says whether the coders are known.
    """
    found = [metric for metric in METRICS if compared in metric.kind.compares]
    if data is not None:
        found = [m for m in found if m.suits(compared, data) and m.applies(data)]
    return [metric for metric in found if named or "named coders" not in metric.kind.requires]


def by_design(compared: Compared, level: Level, names: Collection[str]) -> str:
    """Of these metrics, the headline. It never follows the values, or it would flatter a study."""
    kinds = [metric.kind for metric in METRICS if metric.name in names]
    by_label: Compared = "model by label" if compared == "model" else "coders by label"
    wanted = (by_label, "any"), (compared, level), (compared, "any")
    return next(k.name for side, at in wanted for k in kinds if at in k.leads.get(side, ()))
