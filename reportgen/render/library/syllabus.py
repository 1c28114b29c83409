"""Which lessons there are, and which of them explains a worked page."""

from __future__ import annotations

from typing import NamedTuple

from reportgen.render.working import WorkedPage


class Lesson(NamedTuple):
    """`teaches` holds families of metrics, and single metrics that depart from their family."""

    name: str
    title: str
    teaches: tuple[str, ...] = ()

    @property
    def stem(self) -> str:
        return f"lesson-{self.name}"


LESSONS = (
    Lesson("reliability", "Reliability and validity"),
    Lesson("chance", "Why raw agreement misleads", ("observed",)),
    Lesson("kappa", "Cohen’s κ", ("kappa",)),
    Lesson("alpha", "Krippendorff’s α", ("alpha", "unitizing")),
    Lesson("ordered", "Ordered labels", ("cohen_kappa_linear", "cohen_kappa_quadratic")),
    Lesson("choosing", "More coders, and which coefficient", ("pooled", "scales", "conger_kappa")),
    Lesson(
        "f1",
        "Precision, recall and F1",
        ("labels", "scores", "attachment", "collocations", "spans"),
    ),
    Lesson("certainty", "How sure can we be?", ("comparison",)),
)
_TAUGHT_IN = {topic: lesson for lesson in LESSONS for topic in lesson.teaches}


def lesson_for(page: WorkedPage) -> Lesson | None:
    """The lesson on a page's first estimate; for a model, on its scores, whichever comes first."""
    if page.model:
        return _TAUGHT_IN["scores"]
    return _TAUGHT_IN.get(page.main[0].metric if page.main else "") or _TAUGHT_IN.get(page.family)
