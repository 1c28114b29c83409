"""The checks of spans and trees, which count texts and things where labels count items."""

from __future__ import annotations

from reportgen.analysis.core.items import FEW_GROUPS
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.tasks import checks
from reportgen.analysis.tasks.matching import RaterPairs
from reportgen.metrics.core.tables import INVALID
from reportgen.model.notices.checks import InvalidPredictions, SmallSample
from reportgen.model.notices.texts import FewTexts


def few_texts_or_things(found: LayerResults, recorder: Recorder) -> None:
    for panel in (one.panel for one in found.leading[:1]):
        assert isinstance(panel, RaterPairs)
        texts = panel.layer.texts
        if texts.groups is None and len(texts) < FEW_GROUPS:
            recorder.notice(FewTexts(count=len(texts), unit=texts.noun))
        if 0 < (n := round(max(panel.counts[1:]) / len(panel.pairs))) < checks.FEW_ITEMS:
            scope, thing = panel.scope, panel.layer.thing
            recorder.notice(
                SmallSample(n=n, of="scores" if scope.model else "agreement", unit=thing), scope
            )


def invalid_labels(found: LayerResults, recorder: Recorder) -> None:
    for one in found.evaluations:
        assert isinstance(one.panel, RaterPairs)
        for count in (round(label.counts[2]) for label in one.labels if label.name == INVALID):
            rate = count / one.panel.counts[2]
            recorder.notice(InvalidPredictions(count=count, rate=rate, texts=[]), one.scope)


CHECKS = (
    checks.reused_test_split,
    few_texts_or_things,
    checks.unpaired_items,
    checks.unscored_items,
    invalid_labels,
)
