"""What limits a crowd's gold and a corpus's shares."""

from collections.abc import Sequence

from reportgen.model.notices.base import Label, Name, Notice


class UnsettledFit(Notice):
    """Dawid and Skene's model was still changing after the greatest number of rounds."""

    code, title = "unsettled-fit", "The crowd’s gold is not settled"
    severity = "warning"

    rounds: int


class CorpusUndeclared(Notice):
    """A model labelled many more items than people did, and the sampling is not declared."""

    code, title = "corpus-undeclared", "A corpus could be estimated"
    audience = "author"

    coded: int
    uncoded: int


class NoCorpus(Notice):
    """A random sample is declared, but no model labelled anything beyond it."""

    code, title = "no-corpus", "No corpus beyond the sample"
    audience = "author"


class NoShares(Notice):
    """A random sample is declared, but the values are too many or too fine to be counted."""

    code, title = "no-shares", "Measurements have no shares"
    audience = "author"


class SampleUnlikeCorpus(Notice):
    """The sample has shares of a model's labels, or of subsets, that luck would hardly give."""

    code, title = "sample-unlike-corpus", "The sample may not be random"
    severity = "warning"

    labels: Sequence[Label]
    subsets: Sequence[Name]
