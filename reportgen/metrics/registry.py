"""Every metric that a study of labels is offered. One line here adds it to the report and the API.

Each says through `applies` which data it suits.
"""

from reportgen.metrics.agreement.alpha import KrippendorffAlpha
from reportgen.metrics.agreement.icc import Icc
from reportgen.metrics.agreement.kappa import CohenKappa, CongerKappa, LightKappa
from reportgen.metrics.agreement.kendall import KendallW
from reportgen.metrics.agreement.observed import PercentAgreement
from reportgen.metrics.agreement.pooled import BrennanPrediger, FleissKappa, GwetAc, ScottPi
from reportgen.metrics.core.metric import Metric, RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.scores.classification import Accuracy, InvalidRate, Mcc
from reportgen.metrics.scores.f1 import F1, Macro, MicroF1, Precision, Recall, WeightedF1
from reportgen.metrics.scores.ordinal_error import AdjacentAccuracy, MeanAbsoluteError

COHEN = (CohenKappa(), CohenKappa("linear"), CohenKappa("quadratic"))

AGREEMENT: tuple[Metric[Patterns], ...] = (
    PercentAgreement(),
    *COHEN,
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
)

AGAINST_GOLD: tuple[RatingMetric, ...] = (
    Accuracy(),
    Macro("f1"),
    Macro("precision"),
    Macro("recall"),
    WeightedF1(),
    MicroF1(),
    Mcc(),
    *COHEN,
    MeanAbsoluteError(),
    AdjacentAccuracy(),
    InvalidRate(),
)

AGAINST_GOLD_PER_LABEL: tuple[RatingMetric, ...] = (Precision(), Recall(), F1())
