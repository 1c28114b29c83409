"""The sections of a report, in the order in which they are computed and shown."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.sections import (
    advice,
    coders,
    comparison,
    corpus,
    crowd,
    data,
    evaluations,
    gold,
    plan,
)
from reportgen.analysis.sections.measures import disagreement, distances, probabilities, scales
from reportgen.registry import Registry


@dataclass(frozen=True)
class Section:
    """One question that the report answers of a layer.

    `compute` is given what the earlier sections found. It returns the finding, which is kept under
    the section's name, or None where the section does not apply.

    The `template` is that of the same name in `templates/sections`, or the path of any file. Its
    macros are named after the places in which the section appears, such as `page` and `terminal`.
    """

    name: str
    title: str
    compute: Callable[[LayerResults, Recorder], object]
    template: Path | None = None


def _run_checks(found: LayerResults, recorder: Recorder) -> None:
    """What a layer's checks find are notices of the study."""
    for check in found.layer.checks:
        check(found, recorder)


SECTIONS = Registry(
    Section("data", "Task and data", data.label_shares),
    Section("agreement", "Agreement", evaluations.of_coders),
    Section("coders", "Coders", coders.who_differs),
    Section("gold", "Gold standard", gold.confused_labels),
    Section("crowd", "Gold from the crowd", crowd.weighed_gold),
    Section("models", "Models", evaluations.of_models),
    Section("comparison", "Comparison", comparison.on_each_split),
    Section("corpus", "Corpus", corpus.by_each_model),
    Section("scales", "Correlation and shift", scales.pairs_on_scale),
    Section("distances", "Credit for near labels", distances.with_and_without),
    Section("probabilities", "Probabilities", probabilities.by_model),
    Section("disagreement", "Where the coders disagree", disagreement.against_coders),
    Section("plan", "Plan", plan.judgements),
    Section("advice", "What to try next", advice.next_steps),
    Section("checks", "Checks", _run_checks),
)
register = SECTIONS.register
