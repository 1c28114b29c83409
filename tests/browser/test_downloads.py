import csv
import struct
from pathlib import Path
from xml.etree import ElementTree

from tests.render.sites import pages


def test_a_chart_is_saved_as_a_png_with_its_drawing_in_it(page, example_site):
    page.emulate_media(color_scheme="dark")
    page.goto((example_site("fifty-sentences") / "agreement.html").as_uri())
    with page.expect_download() as saving:
        page.locator("#figure-coder-matrix").get_by_role("link", name="PNG").click()
    assert saving.value.suggested_filename == "coder-matrix.png"
    content = Path(saving.value.path()).read_bytes()
    assert content.startswith(b"\x89PNG")
    assert min(struct.unpack(">II", content[16:24])) > 300
    darkest = page.evaluate(
        """async (bytes) => {
          const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
          const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
          pen.drawImage(image, 0, 0);
          const { data } = pen.getImageData(0, 0, image.width, image.height);
          return [data[0], data.reduce((least, one) => Math.min(least, one))];
        }""",
        list(content),
    )
    assert darkest == [255, 0], "black ink on white paper"


def test_a_drawing_of_trees_has_its_files(page, example_site):
    site = example_site("dependencies")
    page.goto((site / "parsing.html").as_uri())
    assert page.locator("figure:has(.arcs) .downloads a").all_text_contents() == ["SVG", "PNG"]
    assert (
        "nsubj" in ElementTree.parse(site / "downloads/example-sentence.svg").getroot().itertext()
    )


def test_every_numbered_table_and_chart_offers_its_files(page, example_site):
    site = example_site("hedging")
    for name in pages(site):
        if not name.startswith("worked"):
            page.goto((site / name).as_uri())
            offered = page.locator("figure").evaluate_all(
                "all => all.map((one) => one.className + ': ' + "
                "one.querySelector('.downloads')?.textContent)"
            )
            assert set(offered) <= {"table: CSV LaTeX", "chart: SVG PNG"}, name
    with (site / "downloads/labels.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["Coders’ ratings"] for row in csv.DictReader(file)] == ["137", "99", "124"]
    assert not [path for path in site.glob("downloads/*.csv") if b".0," in path.read_bytes()]
