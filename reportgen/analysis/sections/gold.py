"""Gold standard: how the coders' disputes were settled, and which labels they confuse."""

from __future__ import annotations

from reportgen.analysis.core.items import patterns
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.gold.confusions import Confusion, most_confused
from reportgen.analysis.sections.section import Section


class GoldSection(Section):
    """Finds the pairs of labels that are most often confused. The layer holds gold itself."""

    name, title, template = "gold", "Gold standard", "gold"

    def applies(self, found: LayerResults) -> bool:
        return bool(found.layer.details_labels and found.rounds and found.gold.counts)

    def compute(self, found: LayerResults, recorder: Recorder) -> tuple[Confusion, ...]:
        return most_confused(patterns(found.gold.coders, recorder.study.items))
