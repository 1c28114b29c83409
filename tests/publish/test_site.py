import subprocess
import sys

from tests.render.sites import Page, pages


def test_stock_mkdocs_builds_the_same_pages_strictly(example_site, tmp_path):
    site = example_site("hedge-detector")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", tmp_path]
    subprocess.run(command, cwd=site.parent, check=True, capture_output=True)
    for name, ours in pages(site).items():
        stock = Page(tmp_path / name)
        assert (stock.ids, stock.links) == (ours.ids, ours.links), name
        assert stock.text.replace(" ", "") == ours.text.replace(" ", ""), name
    assert not list(tmp_path.rglob("includes"))
    index = "search/search_index.json"
    assert (tmp_path / index).read_bytes() == (site / index).read_bytes()


def test_no_file_names_the_folder_that_it_was_built_in(example_site):
    report = example_site("hedge-detector").parent
    files = (path for path in report.rglob("*") if path.is_file())
    assert not [path for path in files if str(report.parent).encode() in path.read_bytes()]
