"""The pages of trees, collocations, spans and senses, and the files that go with them."""

from __future__ import annotations

from collections.abc import Iterator

from reportgen.analysis.core.results import LayerResults, StudyResults
from reportgen.analysis.tasks.matching import MatchLayer
from reportgen.analysis.tasks.trees import CollocationLayer
from reportgen.render.charts import Point
from reportgen.render.downloads import table_csv
from reportgen.render.page import Page
from reportgen.render.structure import arcs, browser, files
from reportgen.render.tables.structure import who
from reportgen.render.views import MOST_ROWS, MOST_SERIES


def findings_pages(results: StudyResults) -> Iterator[Page]:
    for findings in results.with_own_page:
        assert findings.layer.page
        title, stem = findings.layer.page
        context = {"f": findings, "points": label_points(findings), **_HELPERS}
        yield Page((title,), stem, stem, context)


def summary_page(results: StudyResults) -> Page:
    first = results.with_own_page[0]
    context = {"f": first, "points": label_points(first), **_HELPERS}
    return Page(("Summary",), "index", "structure-summary", context)


def text_view(results: StudyResults, made: dict[str, str | bytes]) -> Iterator[Page]:
    """The page of sentences or passages. Its data, and the lists to download, go into `made`."""
    for findings in results.with_own_page:
        if isinstance(findings.layer, CollocationLayer):
            made["collocations.csv"] = table_csv(files.frequencies(findings.layer))
            made["collocation-differences.csv"] = table_csv(
                files.unshared(findings, findings.layer)
            )
        elif isinstance(findings.layer, MatchLayer):
            cards = browser.cards(findings)
            made["texts-data.js"] = cards.script
            title = "Sentences" if findings.name == "trees" else "Items"
            yield Page((title,), "texts", "texts", {"f": findings, "cards": cards, "name": title})


def label_points(findings: LayerResults) -> list[Point]:
    """The headline for each label, or for each word, by the coders and by each model."""
    if findings.layer.variable:
        return [
            Point(word.name, word.estimates["krippendorff_alpha"])
            for one in findings.rounds[-1:]
            for word in one.subsets[:MOST_ROWS]
        ]
    leading = findings.leading[:MOST_SERIES]
    room = MOST_ROWS // max(2, len(leading))
    first = leading[0]
    shown = first.labels if len(first.labels) <= room else first.hardest_labels[:room]
    return [
        Point(label.name, label.headline, who(one))
        for wanted in shown
        for one in leading
        for label in one.labels
        if label.name == wanted.name
    ]


_HELPERS = {"drawing": arcs.drawing, "examples": browser.examples}
