"""What a task is, and the layers that it finds in a study."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reportgen.analysis.core.evaluation import Panel
from reportgen.analysis.core.items import few_groups, split_leak
from reportgen.analysis.core.matrix import Axis
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.gold.standard import GoldStandard
from reportgen.model.arrays import Flags, Ints
from reportgen.model.estimate import Estimate
from reportgen.model.notices.base import Notice
from reportgen.model.settings import Plan
from reportgen.model.study import Items, Study, Variable
from reportgen.model.table import Column

if TYPE_CHECKING:
    from reportgen.analysis.core.results import LayerResults

Check = Callable[["LayerResults", Recorder], None]
"""Looks at a layer's results, and may raise notices."""


class LayerPage(NamedTuple):
    """The one page that holds all the sections of a layer."""

    title: str
    stem: str


class Layer(ABC):
    """One thing that raters annotate: a variable of labels, the senses, the trees, the spans.

    `name` is the variable of its estimates. `wording` names its macros in `templates/tasks`, or
    is the path of any file.
    Without a `page`, each section has its own. A layer that only supports the main ones has a
    `folder` in the navigation. Only a layer of labels has a `variable`, an `axis` and `gold`.
    """

    name: str
    study: Study
    plan: Plan
    checks: Sequence[Check] = ()
    wording: str | Path = "labels"
    page: LayerPage | None = None
    folder: str | None = None
    details_labels = False
    """Whether the report gives the labels' shares, and how the coders' disputes were settled."""
    pools_labels = True
    """Whether a label means the same in every subset, as a word's senses do not."""
    has_own_rows = False
    """Whether its `columns` have a cell for each annotation, instead of one for each item."""
    variable: Variable | None = None
    axis: Axis | None = None
    gold: GoldStandard | None = None

    @abstractmethod
    def coders(self, round: str | None) -> Panel | None:
        """The coders of one round; None if there are not two."""

    @abstractmethod
    def model(self, name: str, split: str | None, within: Flags) -> Panel | None:
        """A model on the items of one split; None if it cannot be scored there."""

    @abstractmethod
    def possible_metrics(self, side: str) -> Collection[str]:
        """Those that a plan may name for the "coders", or a "model", who are still to come."""

    def columns(self) -> Iterable[Column]:
        """What raters gave other than labels, for `ratings.csv`."""
        return ()

    def is_worth_working(self, estimate: Estimate) -> bool:
        return True


class Task(ABC):
    """A kind of study. `name` is the value of `task` in a study file, and `item` names an item."""

    name: str
    item = "item"
    checks: Sequence[Callable[[Items], Iterable[Notice]]] = (few_groups, split_leak)
    """Of the items. Each layer has checks of its own."""
    items_are_words = False
    ids_name_files = False
    """Whether the items' ids may be the names of files that no source lists."""

    @abstractmethod
    def layers(self, study: Study) -> Iterable[Layer]: ...

    def noun(self, study: Study) -> str:
        """What to call an item in a sentence: the authors' word, if that is a word or two."""
        unit = study.about.get("unit", "")
        return unit if re.fullmatch(r"[a-z-]+( [a-z-]+)?", unit) else self.item_noun(study)

    def item_noun(self, study: Study) -> str:
        return self.item

    def sentences(self, study: Study) -> Ints | None:
        """Where the items are the words of a text, the sentence or document of each."""
        return None
