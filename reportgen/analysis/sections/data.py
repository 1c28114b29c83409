"""Task and data: how often each rater gave each label."""

from __future__ import annotations

from typing import NamedTuple

from reportgen.analysis.core.labels import LabelShares
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.gold.standard import Route
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED


class DataFinding(NamedTuple):
    """What is said of a layer's data beyond what the study itself holds."""

    shares: LabelShares | None


def label_shares(found: LayerResults, recorder: Recorder) -> DataFinding:
    """Every layer has data to describe, though only some have shares."""
    if not found.layer.details_labels:
        return DataFinding(None)
    study, coders = recorder.study, found.gold.coders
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
    shown = {name: given for name, given in shown.items() if len(given)} or {"All coders": coders}
    return DataFinding(LabelShares.of(shown, found.axis))
