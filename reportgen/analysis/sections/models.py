"""Models: each model against gold, split by split."""

from __future__ import annotations

from reportgen.analysis.core.evaluating import evaluate
from reportgen.analysis.core.items import splits
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults, SplitResults
from reportgen.analysis.sections.section import Section


class ModelsSection(Section):
    """Finds the results of each split on which some model can be scored."""

    name, title, template = "models", "Models", "models"

    def compute(self, found: LayerResults, recorder: Recorder) -> tuple[SplitResults, ...] | None:
        layer, study, scored = found.layer, recorder.study, []
        for split, within in splits(study.items).items():
            panels = filter(None, (layer.model(one.name, split, within) for one in study.models))
            if evaluations := tuple(evaluate(panel, layer.plan, recorder) for panel in panels):
                scored.append(SplitResults(split, evaluations))
        return tuple(scored) or None
