"""Scores of a model's probabilities, against gold and against the coders' shares."""
