"""What reviewers ask of a study, and whether it was computed, was declared or is missing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from reportgen.analysis.core.results import StudyResults
from reportgen.model.notices.checks import InvalidPredictions
from reportgen.model.study import Model, Study
from reportgen.model.table import Column, Table

Status = Literal["computed", "declared", "missing"]
VERSION_KEYS = ("model", "version", "revision", "snapshot", "date")


class Entry(NamedTuple):
    """`facts` are the authors' statement, or what `blocks/checklist.j2` needs to word the entry."""

    topic: str
    status: Status
    facts: Any = None


class ByModel(NamedTuple):
    """The models' names by what is said of them, and the names of those of which nothing is."""

    said: dict[Any, list[str]]
    lacking: list[str]


def entries(results: StudyResults) -> list[Entry]:
    study = results.study
    found = [_declared(study, "source"), _declared(study, "sampling")]
    if any(rater.role == "coder" for rater in study.raters):
        found += _of_coders(results)
    else:
        found.append(_declared(study, "coders"))
    found.append(_uncertainty(results))
    if study.models:
        found += _of_models(results)
    return found


def table(
    results: StudyResults, questions: Mapping[str, str], answer: Callable[[Entry], str]
) -> Table:
    found = entries(results)
    return Table.of(
        Column("Question", [questions[entry.topic] for entry in found]),
        Column("Status", [entry.status for entry in found]),
        Column("Answer", [answer(entry) for entry in found]),
    )


def _declared(study: Study, topic: str) -> Entry:
    return Entry(topic, "declared" if topic in study.about else "missing", study.about.get(topic))


def _of_coders(results: StudyResults) -> Iterator[Entry]:
    study = results.study
    yield from (_declared(study, topic) for topic in ("coders", "training", "blind"))
    # The files cannot show when their labels were given: only the authors can say.
    measured = any(not estimate.scope.model for estimate in results.estimates)
    blind = study.about.get("blind")
    status: Status = "computed" if measured and blind == "yes" else "missing"
    yield Entry("before_discussion", status, {"measured": measured, "blind": blind})
    by_rule = study.models and not any(rater.role == "gold" for rater in study.raters)
    if by_rule and results.main[0].layer.gold and "adjudication" not in study.about:
        yield Entry("adjudication", "computed")
    else:
        yield _declared(study, "adjudication")


def _uncertainty(results: StudyResults) -> Entry:
    any_interval = any(estimate.interval for estimate in results.estimates)
    return Entry("uncertainty", "computed" if any_interval else "missing")


def _of_models(results: StudyResults) -> Iterator[Entry]:
    study = results.study

    def by_model(fact: Callable[[Model], Any]) -> ByModel:
        said: dict[Any, list[str]] = {}
        for model in study.models:
            said.setdefault(fact(model) or None, []).append(model.name)
        return ByModel(said, said.pop(None, []))

    def version(model: Model) -> str:
        return ", ".join(said for key, said in model.about.items() if key.lower() in VERSION_KEYS)

    def runs(model: Model) -> int:
        its_runs = (r for r in study.raters if (r.role, r.name) == ("model", model.name))
        return len({rater.run for rater in its_runs})

    def invalid(model: Model) -> int:
        notices = (n for n in results.notices if isinstance(n, InvalidPredictions))
        return sum(one.count for one in notices if one.where.get("model") == model.name)

    for topic, facts in (
        ("model_version", by_model(version)),
        ("prompts", by_model(lambda model: bool(model.prompt))),
    ):
        yield Entry(topic, "missing" if facts.lacking else "declared", facts)
    yield Entry("runs", "computed", by_model(runs))
    yield Entry("invalid_replies", "computed", by_model(invalid))
    yield _declared(study, "test_use")
