"""The files that a reader can take away: estimates, ratings, tables and figures."""

from reportgen.render.downloads import exhibits
from reportgen.render.downloads.results import (
    estimates_csv,
    ratings_csv,
    results_json,
    table_csv,
    versions,
)

__all__ = ["estimates_csv", "exhibits", "ratings_csv", "results_json", "table_csv", "versions"]
