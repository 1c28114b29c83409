"""Several raters' tags, or their spans' labels, as codes in one scheme."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from reportgen.model.arrays import Ints
from reportgen.model.errors import InputError
from reportgen.model.ratings import Rater
from reportgen.read.content.column import TextColumn
from reportgen.read.files.place import quoted
from reportgen.read.labels.coding import Coding, Refusal, code_labels
from reportgen.read.labels.vocabulary import Vocabulary


class RatersTags(NamedTuple):
    """One rater's tags as written. `error` places a message at one of them."""

    rater: Rater
    cells: Sequence[str]
    error: Refusal


def code_tags(given: Sequence[RatersTags], vocabulary: Vocabulary) -> tuple[Coding, list[Ints]]:
    """The coding of all cells, and each rater's stretch of its codes."""
    sizes = [len(tags.cells) for tags in given]
    cells = TextColumn.of(list(chain.from_iterable(tags.cells for tags in given)))
    owner = np.repeat(np.arange(len(given)), sizes)

    def refuse(position: int, message: str) -> InputError:
        whose = owner[position]
        said = f"the label is {quoted(cells[position])}, {message}"
        return given[whose].error(position - sum(sizes[:whose]), said)

    by_model = np.repeat([tags.rater.role == "model" for tags in given], sizes)
    coding = code_labels(cells, by_model, vocabulary, refuse)
    return coding, np.split(coding.label, np.cumsum(sizes)[:-1])
