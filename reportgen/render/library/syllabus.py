"""Which lessons there are, and which of them explains a worked page."""

from __future__ import annotations

from itertools import chain
from typing import NamedTuple

from reportgen.metrics.core.families import PREVALENCE, SCORES
from reportgen.render.working import WorkedPage


class Lesson(NamedTuple):
    """A page that teaches one topic. Metrics name the lesson that explains them."""

    name: str
    title: str

    @property
    def stem(self) -> str:
        return f"lesson-{self.name}"


COUNTING = Lesson("counting", "Counting with an imperfect model")
LESSONS = (
    Lesson("reliability", "Reliability and validity"),
    Lesson("chance", "Why raw agreement misleads"),
    Lesson("kappa", "Cohen’s κ"),
    Lesson("alpha", "Krippendorff’s α"),
    Lesson("ordered", "Ordered labels"),
    Lesson("choosing", "More coders, and which coefficient"),
    Lesson("f1", "Precision, recall and F1"),
    Lesson("certainty", "How sure can we be?"),
    Lesson("size", "How many items?"),
    COUNTING,
    Lesson("correlation", "Correlation is not agreement"),
)


def lessons_for(page: WorkedPage) -> list[Lesson]:
    """A page's own lesson, and that on counting if it works out the shares of a corpus."""
    estimates = chain(page.main, *page.folded.values())
    counts = any(estimate.kind.family == PREVALENCE for estimate in estimates)
    return [one for one in LESSONS if one == lesson_for(page) or (counts and one == COUNTING)]


def lesson_for(page: WorkedPage) -> Lesson | None:
    """The lesson on a page's first estimate; for a model, on its scores, whichever comes first."""
    first = page.main[0].kind.lesson if page.main else None
    name = SCORES.lesson if page.model else first or page.family.lesson
    return next((one for one in LESSONS if one.name == name), None)
