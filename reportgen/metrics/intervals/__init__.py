"""Bounds for any metric, by reweighting its sample."""
