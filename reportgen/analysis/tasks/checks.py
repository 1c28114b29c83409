"""The checks of a layer's design and data, from which each task chooses."""

from __future__ import annotations

from typing import Any, Literal

import numpy as np

from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.items import EXAMPLES, FEW_GROUPS, is_test
from reportgen.analysis.core.labels import scored_labels
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.gold.standard import recodings
from reportgen.analysis.panels.coders import CoderLabels
from reportgen.analysis.panels.replies import ModelLabels
from reportgen.analysis.tasks.matching import RaterPairs
from reportgen.metrics.core.families import SCALES
from reportgen.metrics.core.sums import distinct
from reportgen.metrics.core.tables import INVALID
from reportgen.model.notices import checks as notices
from reportgen.model.notices.scales import FewCompleteItems
from reportgen.model.notices.texts import FewTexts
from reportgen.model.ratings import CodedRatings
from reportgen.model.scheme import UNUSABLE, is_number

SKEWED = 0.85
FEW_ITEMS = 30
RARE = 5
TELLING_RUN = 10
"""A coder who gave one label to fewer items than this may simply have met no other."""


def constant_coders(found: LayerResults, recorder: Recorder) -> None:
    coders = found.variable.ratings.in_role("coder")
    if not len(coders) or not recorder.study.coders_known:
        return
    width = len(coders.scheme) + 1
    cells, _ = distinct(coders.rater.astype(np.int64) * width + coders.label)
    rater, label = np.divmod(cells, width)
    least = max(2, min(TELLING_RUN, int(np.count_nonzero(coders.per_item()))))
    constant = ((np.bincount(rater) == 1) & (np.bincount(coders.rater) >= least))[rater]
    if constant.any():
        names = list(dict.fromkeys(coders.raters[code].name for code in rater[constant]))
        labels = [coders.scheme.labels[code] for code in np.unique(label[constant])]
        recorder.notice(notices.ConstantCoder(coders=names, labels=labels))


def recoded_items(found: LayerResults, recorder: Recorder) -> None:
    coders = found.variable.ratings.in_role("coder")
    for name, again, reconciles in recodings(coders, recorder.study.rounds):
        total = int(np.count_nonzero(coders.in_round(name).per_item()))
        notice = notices.RecodedItems(count=int(again.sum()), total=total, reconciles=reconciles)
        recorder.but(round=name).notice(notice)


def unpaired_items(found: LayerResults, recorder: Recorder) -> None:
    for panel in (one.panel for one in found.rounds if one.panel.unpaired):
        notice = notices.UnpairedItems(count=panel.unpaired, used=panel.n, unit=panel.unit)
        recorder.notice(notice, panel.scope)


def unscored_items(found: LayerResults, recorder: Recorder) -> None:
    complete = {model.name for model in recorder.study.models if model.on_one_gold_file}
    panels = (one.panel for one in found.evaluations if one.scope.model not in complete)
    for panel in (panel for panel in panels if panel.unscored):
        notice = notices.UnscoredItems(count=panel.unscored, scored=panel.n, unit=panel.unit)
        recorder.notice(notice, panel.scope)


def few_items_agreed(found: LayerResults, recorder: Recorder) -> None:
    for one in found.rounds:
        if 0 < one.n < FEW_ITEMS:
            recorder.notice(notices.SmallSample(n=one.n, of="agreement"), one.scope)


def few_complete_items(found: LayerResults, recorder: Recorder) -> None:
    """With none at all, those measures have no value and say why."""
    for one in found.rounds:
        complete = [e.n for e in one.scores.values() if e.kind.family == SCALES]
        if complete and 0 < 2 * complete[0] < one.n:
            recorder.notice(FewCompleteItems(count=complete[0], total=one.n), one.scope)


def few_items_scored(found: LayerResults, recorder: Recorder) -> None:
    for split in found.splits:
        if 0 < (n := max(one.n for one in split.evaluations)) < FEW_ITEMS:
            recorder.but(split=split.name).notice(notices.SmallSample(n=n, of="scores"))


def _people(found: LayerResults) -> CodedRatings:
    """The coders' ratings where they are compared, and else gold."""
    return found.gold.coders if found.agreement else found.gold.ratings


def skewed_labels(found: LayerResults, recorder: Recorder) -> None:
    people, agreement = _people(found), found.agreement
    counts, labels = people.code_counts().astype(float), people.scheme.labels
    if agreement and agreement.n:
        data = CoderLabels.of(agreement).data
        counts, labels = data.margins(), data.scheme.labels
    if len(people) and SKEWED < (share := float(counts.max() / counts.sum())) < 1:
        paradox = _paradox(agreement, int(counts.argmax())) if agreement else {}
        recorder.notice(notices.SkewedLabels(label=labels[counts.argmax()], share=share, **paradox))


def _paradox(agreement: Evaluation, code: int) -> dict[str, Any]:
    """The margins that explain how agreement can be high while κ is low."""
    coders, scores = CoderLabels.of(agreement), agreement.scores
    if not coders.plain_kappa or (kappa := scores[coders.plain_kappa.name].value) is None:
        return {}
    data = coders.data
    return {
        "margins": (data.rater_counts()[:, code] / data.n).tolist()
        if len(data.raters) == 2
        else [],
        "observed": agreement.observed.value,
        "chance": coders.chance,
        "kappa": kappa,
        "ac1": scores["gwet_ac1"].value,
    }


def rare_labels(found: LayerResults, recorder: Recorder) -> None:
    people = _people(found)
    scheme, width = people.scheme, len(people.scheme) + 1
    if not len(people) or scheme.numeric:
        return
    cells, _ = distinct(people.item.astype(np.int64) * width + people.label)
    items = np.bincount(cells % width, minlength=width)
    if rare := [label.name for label in scored_labels(scheme, items) if 0 < label.times < RARE]:
        recorder.notice(notices.RareLabel(labels=rare, least=RARE))


def invalid_replies(found: LayerResults, recorder: Recorder) -> None:
    for one in found.evaluations:
        if (model := ModelLabels.of(one)).invalid:
            notice = notices.InvalidPredictions(
                count=model.invalid,
                rate=float(one.scores["invalid_rate"]),
                texts=[text for text, _ in model.invalid_replies().most_common(EXAMPLES)],
                valid_only=bool(one.valid_only),
                cause=_main_cause(model),
            )
            recorder.notice(notice, one.scope)


def _main_cause(model: ModelLabels) -> Literal["numbers", "probabilities"] | None:
    texts, scheme = model.invalid_replies(), model.replies.scheme
    if 2 * texts[UNUSABLE] > model.invalid:
        return "probabilities"
    numbers = sum(count for text, count in texts.items() if is_number(text))
    on_scale = scheme.ordered and all(map(is_number, scheme.labels))
    return "numbers" if on_scale and 2 * numbers > model.invalid else None


def reused_test_split(found: LayerResults, recorder: Recorder) -> None:
    for split in found.splits:
        if is_test(split.name) and len(split.evaluations) > 1:
            models = [str(one.scope.model) for one in split.evaluations]
            recorder.notice_of_study(notices.TestReuse(models=models))


def gold_ties(found: LayerResults, recorder: Recorder) -> None:
    routes = found.gold.counts
    if "open" in routes and found.variable.ratings.has("model"):
        recorder.notice(notices.GoldTies(count=routes["open"], total=sum(routes.values())))


def silent_models(found: LayerResults, recorder: Recorder) -> None:
    answering = {rater.name for rater in found.variable.ratings.raters if rater.role == "model"}
    if silent := [model.name for model in recorder.study.models if model.name not in answering]:
        recorder.notice(notices.UnansweredVariable(models=silent))


def few_texts_or_things(found: LayerResults, recorder: Recorder) -> None:
    for panel in map(RaterPairs.of, found.leading[:1]):
        texts, thing, scope = panel.layer.texts, panel.layer.thing, panel.scope
        if texts.groups is None and len(texts) < FEW_GROUPS:
            recorder.notice(FewTexts(count=len(texts), unit=texts.noun))
        if 0 < (n := round(max(panel.counts[1:]) / len(panel.pairs))) < FEW_ITEMS:
            of: Literal["agreement", "scores"] = "scores" if scope.model else "agreement"
            recorder.notice(notices.SmallSample(n=n, of=of, unit=thing), scope)


def invalid_labels(found: LayerResults, recorder: Recorder) -> None:
    for one in found.evaluations:
        for count in (round(label.counts[2]) for label in one.labels if label.name == INVALID):
            rate = count / RaterPairs.of(one).counts[2]
            recorder.notice(notices.InvalidPredictions(count=count, rate=rate, texts=[]), one.scope)


OF_MATCHES = reused_test_split, few_texts_or_things, unpaired_items, unscored_items, invalid_labels
"""Those of spans and trees, which count texts and things where labels count items."""
