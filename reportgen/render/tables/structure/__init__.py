"""The tables of trees, collocations, spans and senses."""

from reportgen.render.tables.structure.scores import (
    MOST_ROWS,
    benchmarks,
    coverage,
    definitions,
    differences,
    disagreements,
    labels,
    overview,
    progress,
    sides,
    slices,
    who,
)
from reportgen.render.tables.structure.senses import inventories, word_accuracies, words
from reportgen.render.tables.structure.trees import (
    confused_relations,
    example,
    tags,
    unshared_pairs,
)

__all__ = [
    "MOST_ROWS",
    "benchmarks",
    "confused_relations",
    "coverage",
    "definitions",
    "differences",
    "disagreements",
    "example",
    "inventories",
    "labels",
    "overview",
    "progress",
    "sides",
    "slices",
    "tags",
    "unshared_pairs",
    "who",
    "word_accuracies",
    "words",
]
