"""A preview's later builds equal fresh ones, and redo only what changed."""

import shutil
from pathlib import Path

import pytest

from reportgen.publish.report import build_report, compute
from reportgen.read import Options
from reportgen.reuse import Builds
from tests.conftest import DATA


def test_only_the_changed_models_intervals_are_computed_again(analysed, write):
    builds, labels = Builds(), "xxyyxyxxyyxy"

    def build(second, study=""):
        write("m.csv", [("id", "label"), *enumerate(labels[::-1], 1)])
        write("n.csv", [("id", "label"), *enumerate(second, 1)])
        with builds.next():
            results = analysed(
                f"predictions: [m.csv, n.csv]\n{study}", A=labels, B="y" + labels[1:], gold=labels
            )
        fresh = compute(["study.yml"], Options())
        assert [e.interval for e in results.estimates] == [e.interval for e in fresh.estimates]
        return {e.id: e for e in results.estimates if e.interval}

    first, second = build("xxxyxyxxyyxy"), build("xxxyxyxxyyyy")
    for name in first.keys() & second.keys():
        scope = second[name].scope
        kept = first[name].interval is second[name].interval
        assert kept or "n" in (scope.model, scope.versus), name
    assert first["label.accuracy.model-n"].interval != second["label.accuracy.model-n"].interval
    third = build("xxxyxyxxyyyy", "intervals: {seed: 1}")
    assert third["label.cohen_kappa"].interval != second["label.cohen_kappa"].interval


@pytest.mark.slow
def test_a_later_build_gives_the_site_that_a_fresh_one_does(write):
    shutil.copytree(DATA / "fifty-sentences", "study")
    (sheet,), builds = Path("study").glob("*.csv"), Builds()

    def site(folder):
        return {
            p.relative_to(folder): p.read_bytes()
            for p in Path(folder).rglob("*.*ml")
            if p.name != "sitemap.xml"
        } | {"search": Path(folder, "site/search/search_index.json").read_bytes()}

    with builds.next():
        build_report(["study"], Options(), Path("later"))
    for change in (
        lambda: None,
        lambda: sheet.write_text("".join(sheet.read_text().splitlines(True)[:-3])),
    ):
        change()
        with builds.next():
            build_report(["study"], Options(), Path("later"))
        build_report(["study"], Options(), Path("fresh"))
        assert site("later") == site("fresh")
