"""Runs every section that applies over every layer of a study."""

from __future__ import annotations

from dataclasses import replace

from reportgen import progress
from reportgen.analysis.core.intervals import compute_intervals
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults, StudyResults
from reportgen.analysis.sections import SECTIONS
from reportgen.analysis.tasks import TASKS
from reportgen.model.errors import InputError
from reportgen.model.estimate import Scope
from reportgen.model.study import Study


def analyse(study: Study) -> StudyResults:
    task, recorder = TASKS[study.task], Recorder(study)
    layers = [LayerResults(layer) for layer in task.layers(study)]
    recorder.notices.extend(notice for check in task.checks for notice in check(study.items))
    for section in SECTIONS:
        progress.report(f"Analysing: {section.title}")
        for found in layers:
            scope, worth_working = Scope(found.name), found.layer.is_worth_working
            of_layer = replace(
                recorder, study=found.layer.study, scope=scope, worth_working=worth_working
            )
            if (finding := section.compute(found, of_layer)) is not None:
                found.findings[section.name] = finding
    if not recorder.estimates:
        files = ", ".join(dict.fromkeys(source.file for source in study.sources))
        raise InputError(
            f"{files}: there is nothing to compare. Agreement needs two coders, and a model needs "
            "a coder or gold. Add the other files, or name the coders' columns under "
            '"columns" in study.yml. A table of counts needs "format: contingency" or '
            '"format: counts".'
        )
    compute_intervals(recorder.estimates)
    notices = sorted([*study.notices, *recorder.notices], key=lambda n: n.severity != "warning")
    place = {found.name: place for place, found in enumerate(layers)}
    estimates = sorted(recorder.estimates, key=lambda e: place.get(e.scope.variable, len(layers)))
    return StudyResults(study, task, tuple(layers), tuple(estimates), tuple(notices))
