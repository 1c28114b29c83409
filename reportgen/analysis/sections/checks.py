"""Checks: what in a layer's design or data limits its results."""

from __future__ import annotations

from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.sections.section import Section


class ChecksSection(Section):
    """Runs the checks that the layer declares. What they find are notices of the study."""

    name, title, template = "checks", "Checks", "checks"

    def compute(self, found: LayerResults, recorder: Recorder) -> None:
        for check in found.layer.checks:
            check(found, recorder)
