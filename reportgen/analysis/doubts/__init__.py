"""Doubts: signs in the ratings that a file was meant otherwise than it was read.

Each is a small function that yields warnings, and a line in `DOUBTS`. None changes a number.
"""

from collections.abc import Callable, Iterable, Iterator

from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.doubts import coders, columns, gaps, items, labels, models, rows, spellings
from reportgen.analysis.doubts.subject import Subject
from reportgen.model.notices.base import Notice
from reportgen.model.study import Study, Variable

Doubt = Callable[[Subject], Iterable[Notice]]


def first_of(*rivals: Doubt) -> Doubt:
    """Where one doubt would explain the signs of the next, only the first that arises."""
    return lambda subject: next(filter(None, (list(doubt(subject)) for doubt in rivals)), [])


DOUBTS: tuple[Doubt, ...] = (
    first_of(
        columns.counts_per_label,
        columns.turned_round,
        labels.ticks,
        labels.one_coders_ticks,
        columns.copied_labels,
        coders.identical_coders,
        spellings.other_spellings,
        rows.slipped,
        rows.filled_down,
        spellings.same_label,
        spellings.other_codes,
        coders.never_agreeing,
        gaps.idle_label,
        coders.no_coders,
        rows.unanimous_stretch,
        rows.odd_stretch,
    ),
    first_of(columns.unused_coder, columns.other_unit),
    models.unused_replies,
    models.trained_on,
    first_of(models.gold_among_models, models.verdict_among_models, models.setting_among_models),
    first_of(labels.summary_row, labels.missing_code, labels.numbers_without_order),
    items.ids_spelt_otherwise,
    labels.gold_only_label,
    gaps.withheld_gold,
    labels.unmatched_gold,
)


def doubts_about(study: Study, variable: Variable) -> Iterator[Notice]:
    subject = Subject(study, variable)
    for doubt in DOUBTS:
        yield from doubt(subject)


def check_reading(found: LayerResults, recorder: Recorder) -> None:
    for notice in doubts_about(recorder.study, found.variable):
        recorder.notice(notice)
