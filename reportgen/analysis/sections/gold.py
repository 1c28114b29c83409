"""Gold standard: how the coders' disputes were settled, and which labels they confuse."""

from __future__ import annotations

from reportgen.analysis.core.items import patterns
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.gold.confusions import Confusion, most_confused


def confused_labels(found: LayerResults, recorder: Recorder) -> tuple[Confusion, ...] | None:
    """The pairs of labels that are most often confused. The layer holds gold itself."""
    if not (found.layer.details_labels and found.rounds and found.gold.counts):
        return None
    return most_confused(patterns(found.gold.coders, recorder.study.items))
