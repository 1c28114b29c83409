"""Agreement: how well the coders of each round agree."""

from __future__ import annotations

from reportgen.analysis.core.evaluating import evaluate
from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.sections.section import Section


class AgreementSection(Section):
    """Finds an evaluation for each round that has two coders."""

    name, title, template = "agreement", "Agreement", "agreement"

    def compute(self, found: LayerResults, recorder: Recorder) -> tuple[Evaluation, ...] | None:
        panels = filter(None, map(found.layer.coders, recorder.study.rounds or (None,)))
        return tuple(evaluate(panel, found.layer.plan, recorder) for panel in panels) or None
