"""Runs the analyses that a study's data call for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen import progress
from reportgen.analysis.agreement import Agreement, analyse_agreement
from reportgen.analysis.benchmark import compare_with_coders
from reportgen.analysis.checks import check_items, check_variable
from reportgen.analysis.comparison import compare_models
from reportgen.analysis.evaluation import evaluate_model
from reportgen.analysis.gold import GoldStandard, make_gold, most_confused
from reportgen.analysis.labels import LabelShares
from reportgen.analysis.ledger import Ledger
from reportgen.analysis.matrix import Axis
from reportgen.analysis.plan import Judgement, Side, judge
from reportgen.analysis.results import Results, SplitResults, VariableResults
from reportgen.analysis.structure.findings import Findings
from reportgen.analysis.structure.senses import analyse_senses
from reportgen.analysis.structure.study import analyse_structure, check_structure, with_judgements
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.metrics.registry import offered
from reportgen.model.errors import InputError
from reportgen.model.estimate import Scope
from reportgen.model.notices.base import Notice
from reportgen.model.ratings import Ratings
from reportgen.model.study import Study, Variable


def analyse(study: Study) -> Results:
    ledger = Ledger(study)
    variables = tuple(_analyse_variable(ledger, variable) for variable in study.variables)
    if study.task == "senses":
        structure: tuple[Findings, ...] = (
            analyse_senses(ledger, study.variables[0], variables[0].gold),
        )
    else:
        structure = analyse_structure(ledger)
    if not ledger.estimates:
        files = ", ".join(dict.fromkeys(source.file for source in study.sources))
        raise InputError(
            f"{files}: there is nothing to compare. Agreement needs two coders, and a model needs "
            "a coder or gold. Add the other files, or name the coders' columns under "
            '"columns" in study.yml. A table of counts needs "format: contingency" or '
            '"format: counts".'
        )
    check_items(ledger)
    for results in variables:
        check_variable(ledger, results)
    if study.task in ("tokens", "dependencies"):
        ledger.notices[:] = _once_for_all_tags(ledger.notices, study)
    if structure:
        # The other findings rest on the same texts, and have no plan of their own.
        structure = (with_judgements(ledger, structure[0]), *structure[1:])
        check_structure(ledger, structure[0])
    for estimate in progress.track(ledger.estimates, "Computing intervals"):
        _ = estimate.interval
    notices = sorted([*study.notices, *ledger.notices], key=lambda n: n.severity != "warning")
    return Results(study, variables, tuple(ledger.estimates), tuple(notices), structure)


def _once_for_all_tags(notices: list[Notice], study: Study) -> list[Notice]:
    """Every tag set has rare tags, and all lack the same words, which trees count themselves."""
    repeated = ("unpaired-items", "unscored-items", "small-sample", "recoded-items")
    first = study.variables[0].name if study.variables and not study.trees else None
    return [
        notice
        for notice in notices
        if notice.code != "rare-label"
        and (
            notice.code not in repeated or (first and notice.where.get("variable", first) == first)
        )
    ]


def _analyse_variable(ledger: Ledger, variable: Variable) -> VariableResults:
    progress.report("Measuring agreement")
    axis, gold = Axis.of(variable.ratings), make_gold(ledger.study, variable)
    # A sense belongs to one word, so nothing may be pooled by label across words.
    pooled = ledger.study.task != "senses"
    rounds = tuple(_rounds(ledger, variable, axis)) if pooled else ()
    progress.report("Scoring models")
    splits = tuple(_splits(ledger, variable, gold, axis)) if pooled else ()
    return VariableResults(
        variable=variable,
        axis=axis,
        shares=LabelShares.of(_whose_shares(ledger.study, variable, gold), axis),
        rounds=rounds,
        gold=gold,
        confusions=most_confused(ledger.patterns(gold.coders)) if rounds else (),
        splits=splits,
        judgements=_judgements(ledger, variable, rounds, splits) if pooled else (),
    )


def _rounds(ledger: Ledger, variable: Variable, axis: Axis) -> Iterator[Agreement]:
    for name in ledger.study.rounds or (None,):
        coders = variable.ratings.in_round(name)
        if len(coders.raters) > 1:
            scope = Scope(variable.name, round=name)
            yield analyse_agreement(ledger, coders, axis, variable.plan, scope)


def _splits(
    ledger: Ledger, variable: Variable, gold: GoldStandard, axis: Axis
) -> Iterator[SplitResults]:
    if not len(gold.ratings) and not len(gold.coders):
        return
    models = {model.name: variable.ratings.of_model(model.name) for model in ledger.study.models}
    plan = variable.plan
    if ledger.study.task != "categories" and not (plan.metric or plan.positive):
        # Taggers are judged by accuracy: a macro score would follow the rarest tags.
        plan = replace(plan, metric="accuracy")
    for name, in_split in ledger.splits():
        scope = Scope(variable.name, split=name)
        answers = {model: own.where(in_split[own.item]) for model, own in models.items()}
        evaluations = tuple(
            evaluate_model(ledger, gold, own, in_split, axis, plan, scope.but(model=model))
            for model, own in answers.items()
            if len(own) or (name is None and own.raters)
        )
        if not evaluations:
            continue
        benchmarks = [compare_with_coders(ledger, gold, one) for one in evaluations]
        several = len(evaluations) > 1
        comparison = compare_models(ledger, gold, evaluations, plan, scope) if several else None
        yield SplitResults(name, evaluations, tuple(filter(None, benchmarks)), comparison)


def _whose_shares(study: Study, variable: Variable, gold: GoldStandard) -> dict[str, Ratings]:
    coders = gold.coders
    if len(coders.raters) > MOST_CODERS_PAIRED or not study.coders_known:
        shown = {"All coders": coders}
    else:
        shown = {one.name: coders.where(coders.rater == n) for n, one in enumerate(coders.raters)}
    if gold.given or study.models:
        shown["Gold"] = gold.ratings
    for model in study.models:
        shown[model.name + " (model)" * (model.name in shown)] = variable.ratings.of_model(
            model.name
        )
    return {name: own for name, own in shown.items() if len(own)} or {"All coders": coders}


def _judgements(
    ledger: Ledger, variable: Variable, rounds: Sequence[Agreement], splits: Sequence[SplitResults]
) -> tuple[Judgement, ...]:
    evaluations = splits[-1].evaluations if splits else ()
    coders = Side(
        [last.headline for last in rounds[-1:]],
        [name for last in rounds[-1:] for name in last.coefficients],
        {metric.kind.name for metric in (*offered("coders"), *offered("coders by label"))},
    )
    models = Side(
        [one.headline for one in evaluations],
        [name for one in evaluations for name in one.scores],
        {metric.kind.name for metric in (*offered("model"), *offered("model by label"))},
    )
    return judge(ledger, variable.plan, Scope(variable.name), coders, models)
