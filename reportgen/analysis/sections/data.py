"""Task and data: how often each rater gave each label."""

from __future__ import annotations

from typing import NamedTuple

from reportgen.analysis.core.labels import LabelShares
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.gold.standard import Route
from reportgen.analysis.sections.section import Section
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.model.ratings import CodedRatings
from reportgen.model.study import Study


class DataFinding(NamedTuple):
    """What is said of a layer's data beyond what the study itself holds."""

    shares: LabelShares | None


class DataSection(Section):
    """Every layer has data to describe."""

    name, title, template = "data", "Task and data", "data"

    def compute(self, found: LayerResults, recorder: Recorder) -> DataFinding:
        if not found.layer.details_labels:
            return DataFinding(None)
        return DataFinding(LabelShares.of(_by_rater(recorder.study, found), found.axis))


def _by_rater(study: Study, found: LayerResults) -> dict[str, CodedRatings]:
    coders = found.gold.coders
    if len(coders.raters) > MOST_CODERS_PAIRED or not study.coders_known:
        shown = {"All coders": coders}
    else:
        shown = {one.name: coders.where(coders.rater == n) for n, one in enumerate(coders.raters)}
    if found.gold.given or study.models:
        shown["Gold"] = found.gold.ratings
    for name in (model.name for model in study.models):
        replies = found.variable.ratings.of_model(name)
        if study.settings.random_sample:
            replies = replies.where(found.gold.routes[replies.item] != Route.UNRATED)
        shown[name + " (model)" * (name in shown)] = replies
    return {name: given for name, given in shown.items() if len(given)} or {"All coders": coders}
