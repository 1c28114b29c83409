"""Words that get a tag in each of one or more columns, such as word class and lemma."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from reportgen.analysis.core.layer import Layer, Task
from reportgen.analysis.doubts import check_reading
from reportgen.analysis.panels.replies import ModelLabels
from reportgen.analysis.tasks import checks
from reportgen.analysis.tasks.categories import CHECKS, LabelLayer
from reportgen.model.arrays import Ints
from reportgen.model.estimate import Estimate
from reportgen.model.study import Study, Variable

MOST_TAGS_WORKED = 20
"""Where words have several kinds of tag, each tag of a larger set gets its values only."""
MOST_TAGS_AVERAGED = 200
"""Of an open set such as lemmas, only the main estimates get more than their values."""

# Every tag set has rare tags, and a tagger need not fill every column.
_NOT_OF_TAGS = (check_reading, checks.rare_labels, checks.silent_models)
# All columns lack the same words, so one of them speaks for all.
_OF_WORDS = (
    checks.recoded_items,
    checks.unpaired_items,
    checks.few_items_agreed,
    checks.unscored_items,
    checks.few_items_scored,
)


class ModelTags(ModelLabels):
    """A tagger is judged by accuracy: a macro score would follow the rarest tags."""

    def design(self, offered: Iterable[str]) -> str:
        plan = self.variable.plan
        return super().design(offered) if plan.metric or plan.positive else "accuracy"


class TagLayer(LabelLayer):
    """One column of tags. The one that `counts_words` says which words were left out."""

    model_panel = ModelTags

    def __init__(
        self, study: Study, variable: Variable, counts_words: bool, folder: str | None = None
    ) -> None:
        left_out = _NOT_OF_TAGS if counts_words else (*_NOT_OF_TAGS, *_OF_WORDS)
        super().__init__(study, variable, [check for check in CHECKS if check not in left_out])
        self.folder, self.details_labels = folder, len(study.variables) == 1

    def is_worth_working(self, estimate: Estimate) -> bool:
        if self.details_labels or estimate.metric == self.plan.metric:
            return True
        if estimate.scope.label is not None:
            return len(self.variable.scheme) <= MOST_TAGS_WORKED
        return len(self.variable.scheme) <= MOST_TAGS_AVERAGED or "main" in estimate.kind.roles


class TokenTask(Task):
    """The items are words, and their groups are sentences or documents."""

    name, item, items_are_words = "tokens", "word", True

    def layers(self, study: Study) -> Iterator[Layer]:
        return (TagLayer(study, one, one is study.variables[0]) for one in study.variables)

    def sentences(self, study: Study) -> Ints | None:
        return study.items.group_codes
