"""What reviewers ask of a study, and whether it was computed, was declared or is missing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from reportgen.analysis.core.results import StudyResults
from reportgen.model.notices.checks import InvalidPredictions
from reportgen.model.study import Model, Study
from reportgen.model.table import Table
from reportgen.read.content.keys import grouped

Status = Literal["computed", "declared", "missing"]
VERSION_KEYS = ("model", "version", "revision", "snapshot", "date")


class Answer(NamedTuple):
    """`facts` are the authors' statement, or what `blocks/checklist.j2` needs to word it."""

    topic: str
    status: Status
    facts: Any = None


class ByModel(NamedTuple):
    """The models' names by what is said of them, and the names of those of which nothing is."""

    said: dict[Any, list[str]]
    lacking: list[str]


def answers(results: StudyResults) -> list[Answer]:
    study = results.study
    has_coders = any(rater.role == "coder" for rater in study.raters)
    any_interval = any(estimate.interval for estimate in results.estimates)
    return [
        *(_declared(study, topic) for topic in ("source", "sampling", "coders")),
        *(_of_coders(results) if has_coders else ()),
        Answer("uncertainty", "computed" if any_interval else "missing"),
        *(_of_models(results) if study.models else ()),
    ]


def table(
    results: StudyResults, questions: Mapping[str, str], worded: Callable[[Answer], str]
) -> Table:
    rows = [(questions[one.topic], one.status, worded(one)) for one in answers(results)]
    return Table.of_rows(("Question", "Status", "Answer"), rows)


def _declared(study: Study, topic: str) -> Answer:
    return Answer(topic, "declared" if topic in study.about else "missing", study.about.get(topic))


def _of_coders(results: StudyResults) -> Iterator[Answer]:
    study = results.study
    yield from (_declared(study, topic) for topic in ("training", "blind"))
    # The files cannot show when their labels were given: only the authors can say.
    measured = any(not estimate.scope.model for estimate in results.estimates)
    blind = study.about.get("blind")
    status: Status = "computed" if measured and blind == "yes" else "missing"
    yield Answer("before_discussion", status, {"measured": measured, "blind": blind})
    by_rule = study.models and not any(rater.role == "gold" for rater in study.raters)
    if by_rule and results.main[0].layer.gold and "adjudication" not in study.about:
        yield Answer("adjudication", "computed")
    else:
        yield _declared(study, "adjudication")


def _of_models(results: StudyResults) -> Iterator[Answer]:
    study = results.study

    def by_model(fact: Callable[[Model], Any]) -> ByModel:
        said = grouped((fact(model) or None, model.name) for model in study.models)
        return ByModel(said, said.pop(None, []))

    def version(model: Model) -> str:
        return ", ".join(said for key, said in model.about.items() if key.lower() in VERSION_KEYS)

    def runs(model: Model) -> int:
        its_runs = (r for r in study.raters if (r.role, r.name) == ("model", model.name))
        return len({rater.run for rater in its_runs})

    def invalid(model: Model) -> int:
        notices = (n for n in results.notices if isinstance(n, InvalidPredictions))
        return sum(one.count for one in notices if one.where.get("model") == model.name)

    stated = {"model_version": by_model(version), "prompts": by_model(lambda m: bool(m.prompt))}
    for topic, facts in stated.items():
        yield Answer(topic, "missing" if facts.lacking else "declared", facts)
    yield Answer("runs", "computed", by_model(runs))
    yield Answer("invalid_replies", "computed", by_model(invalid))
    yield _declared(study, "test_use")
