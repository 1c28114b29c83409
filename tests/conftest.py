import os
from pathlib import Path

# Before numpy is loaded, as the command does: its idle threads spin on the other worker's core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from reportgen.cli.commands import app
from reportgen.publish.report import build_report, compute
from reportgen.read import Options

DATA = Path(__file__).parent.parent / "data"
FEW_DRAWS = {"intervals": {"resamples": "100"}}
"""Keys for a study whose intervals no test looks at. Most of an analysis goes into the draws."""

settings.register_profile("seeded", derandomize=True, deadline=None)
settings.load_profile("seeded")
SLOW_FIXTURES = {"browser", "example_site", "typical"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that needs a browser, a built site or a whole appendix is slow without saying so."""
    for item in items:
        if SLOW_FIXTURES.intersection(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into an empty working folder. A list of rows becomes CSV."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        if not isinstance(content, str):
            content = "".join(",".join(map(str, row)) + "\n" for row in content)
        Path(name).write_text(content, encoding="utf-8")
        return name

    return write


@pytest.fixture
def analysed(write):
    """The results of a table given column by column, each character one label and "." none."""

    def analysed(study="", **columns):
        cells = [["" if cell == "." else cell for cell in column] for column in columns.values()]
        rows = [(n, *row) for n, row in enumerate(zip(*cells, strict=True), start=1)]
        write("coding.csv", [("id", *columns), *rows])
        source = "" if "annotations:" in study else "annotations: coding.csv\n"
        return compute([write("study.yml", source + study)], Options())

    return analysed


@pytest.fixture
def run(write):
    """Runs the command line in an empty working folder."""
    return lambda *words: CliRunner().invoke(app, [str(w) for w in words], catch_exceptions=False)


@pytest.fixture(scope="session")
def example_site(tmp_path_factory):
    """The built `site` folder of an example study."""
    built = {}

    def example_site(name):
        if name not in built:
            built[name] = tmp_path_factory.mktemp(name) / "report"
            build_report([DATA / name], Options(), built[name])
        return built[name] / "site"

    return example_site
