"""The files that a reader can take away: estimates, ratings, tables and figures."""

from reportgen.render.downloads.results import (
    estimates_csv,
    ratings_csv,
    results_json,
    table_csv,
    versions,
)

__all__ = ["estimates_csv", "ratings_csv", "results_json", "table_csv", "versions"]
