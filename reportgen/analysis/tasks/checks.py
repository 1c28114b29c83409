"""The checks of a layer's design and data, from which each task chooses."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np

from reportgen.analysis.core.items import EXAMPLES, is_test
from reportgen.analysis.core.labels import choice_counts, scored_choices
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.gold.standard import Route, recodings
from reportgen.analysis.tasks.coders import CoderLabels
from reportgen.analysis.tasks.replies import ModelLabels
from reportgen.metrics.core.families import SCALES
from reportgen.metrics.core.sums import distinct
from reportgen.model.notices import checks as notices
from reportgen.model.notices.scales import FewCompleteItems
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
    people, coders = _people(found), found.agreement and found.agreement.panel
    if isinstance(coders, CoderLabels) and coders.n:
        counts, labels = coders.data.count @ coders.data.label_counts, coders.data.scheme.labels
    else:
        counts, labels = np.bincount(people.label), people.scheme.labels
    if len(people) and SKEWED < (share := float(counts.max() / counts.sum())) < 1:
        paradox = dict(_paradox(found, counts.argmax()))
        recorder.notice(notices.SkewedLabels(label=labels[counts.argmax()], share=share, **paradox))


def _paradox(found: LayerResults, code: int) -> Iterator[tuple[str, Any]]:
    """The margins that explain how agreement can be high while κ is low."""
    if not found.agreement or not isinstance(coders := found.agreement.panel, CoderLabels):
        return
    scores, data = found.agreement.scores, coders.data
    kappa = scores.get("cohen_kappa") or scores.get("fleiss_kappa")
    if kappa and kappa.value is not None:
        two = len(data.raters) == 2
        yield "margins", (data.rater_counts()[:, code] / data.n).tolist() if two else []
        yield "observed", scores["percent_agreement"].value
        yield "chance", coders.chance
        yield "kappa", kappa.value
        yield "ac1", scores["gwet_ac1"].value


def rare_labels(found: LayerResults, recorder: Recorder) -> None:
    people = _people(found)
    scheme, width = people.scheme, len(people.scheme) + 1
    if not len(people) or scheme.numeric:
        return
    cells, _ = distinct(people.item.astype(np.int64) * width + people.label)
    items = np.bincount(cells % width, minlength=width).astype(float)
    given = choice_counts(scheme, items)
    if rare := [scheme.choices[c] for c in scored_choices(scheme, items) if 0 < given[c] < RARE]:
        recorder.notice(notices.RareLabel(labels=rare, least=RARE))


def invalid_replies(found: LayerResults, recorder: Recorder) -> None:
    for one in found.evaluations:
        if isinstance(one.panel, ModelLabels) and one.panel.invalid:
            notice = notices.InvalidPredictions(
                count=one.panel.invalid,
                rate=float(one.scores["invalid_rate"]),
                texts=[text for text, _ in one.panel.invalid_replies().most_common(EXAMPLES)],
                valid_only=bool(one.valid_only),
                cause=_main_cause(one.panel),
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
    routes, raters = found.gold.routes, found.variable.ratings.raters
    undecided = int((routes == Route.OPEN).sum())
    if undecided and any(rater.role == "model" for rater in raters):
        recorder.notice(
            notices.GoldTies(count=undecided, total=int((routes != Route.UNRATED).sum()))
        )


def silent_models(found: LayerResults, recorder: Recorder) -> None:
    answering = {rater.name for rater in found.variable.ratings.raters if rater.role == "model"}
    if silent := [model.name for model in recorder.study.models if model.name not in answering]:
        recorder.notice(notices.UnansweredVariable(models=silent))
