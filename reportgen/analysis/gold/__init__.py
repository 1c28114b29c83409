"""The gold standard: the strategies that make it, and how each item came by its label."""
