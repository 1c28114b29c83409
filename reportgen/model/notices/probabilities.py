"""What was assumed or left out in reading a model's probabilities."""

from collections.abc import Sequence

from reportgen.model.notices.base import AtRows, InFile, Label


class UnusableProbabilities(AtRows):
    """Replies have a label, but numbers beside it that are no probabilities."""

    code, title = "unusable-probabilities", "Numbers that are no probabilities"
    severity = "warning"


class UnknownProbabilities(InFile):
    """Some probabilities are for labels outside the scheme."""

    code, title = "unknown-probabilities", "Probabilities of other labels"

    labels: Sequence[Label]


class UnlikelyReplies(InFile):
    """Many replies are not the label with the highest probability."""

    code, title = "unlikely-replies", "Replies that the model thought less likely"
    severity = "warning"

    count: int
    total: int


class ProbabilityOfOneLabel(InFile):
    """What is named like a confidence was read as the probability of one of two labels."""

    code, title = "probability-of-one-label", "A confidence that is one label’s probability"

    label: Label
