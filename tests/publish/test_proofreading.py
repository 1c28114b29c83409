"""`verify` reads the appendix, its tables and its charts, in today's wording and in another."""

import json
import re
from hashlib import sha256
from pathlib import Path

import pytest

from reportgen.publish import archive
from reportgen.publish.bundle.verifying import verify
from reportgen.publish.export import export_appendix
from reportgen.read import Options
from reportgen.resources import EXAMPLES
from tests.publish.outputs import CODING, members

pytestmark = pytest.mark.slow
# As the first release wrote them, but without the embedded font, and so with new checksums.
RELEASED = Path(__file__).parent / "format-1"


def exported(study, folder):
    export_appendix([study], Options(), folder / "a.zip", pytest.fail)
    return members(folder / "a.zip")


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    return exported(EXAMPLES / "fifty-sentences", tmp_path_factory.mktemp("bundle"))


def verified(files, folder, names="", old=b"", new=b""):
    """With a change in the files whose names match, and checksums that cover it up."""
    changed = {n: data.replace(old, new) for n, data in files.items() if re.match(names, n)}
    assert not old or changed != {name: files[name] for name in changed}
    files = {**files, **changed}
    manifest = json.loads(files.pop("bundle.json"))
    manifest["sha256"] = {name: sha256(data).hexdigest() for name, data in files.items()}
    files["bundle.json"] = json.dumps(manifest).encode()
    (folder / "b.zip").write_bytes(archive.zipped(files))
    return verify(folder / "b.zip")


@pytest.mark.parametrize(
    "name", ["hedging", "six-targets", "dependencies", "stance-spans", "word-senses"]
)
def test_an_honest_bundle_passes_without_a_remark(name, tmp_path):
    outcome = verified(exported(EXAMPLES / name, tmp_path), tmp_path)
    assert (outcome.differences, outcome.remarks) == ((), ())
    assert outcome.proof.compared > 100


@pytest.mark.parametrize(
    ("names", "old", "new", "says"),
    [
        ("appendix.html", "0.524", "0.824", "0.824"),
        # Gwet's AC1 is a true result, but not this one.
        ("appendix.html", "0.524", "0.655", "has 0.655, where the data give 0.524"),
        ("appendix.html", "moderate", "substantial", "where the data give moderate"),
        ("appendix.html", "80%", "90%", "has 90, where the data give 80"),
        ("appendix.html", ">30</text>", ">39</text>", "has 39, where the data give 30"),
        ("figures/.*svg", ">30</text>", ">39</text>", "has 39, where the data give 30"),
        ("methods.txt", "0.524", "0.655", "methods.txt: “"),
        ("tables/.*csv", "0.5238", "0.6238", "has 0.6238"),
        ("tables/.*tex", "0.524", "0.655", "has 0.655, where the data give 0.524"),
    ],
)
def test_a_changed_figure_is_named(packed, tmp_path, names, old, new, says):
    outcome = verified(packed, tmp_path, names, old.encode(), new.encode())
    assert says in "\n".join(outcome.differences)


def test_with_another_seed_the_intervals_in_the_appendix_pass_and_only_the_seed_differs(
    write, tmp_path
):
    write("c.csv", CODING)
    files = exported(write("s.yml", "annotations: c.csv\nintervals: {seed: 5}"), tmp_path)
    outcome = verified(files, tmp_path, "data/settings.json", b'"seed": 5', b'"seed": 6')
    assert ["with seed 5" in line for line in outcome.differences] == [True]


def test_the_pdf_of_another_study_is_found_out(packed, tmp_path):
    other = exported(EXAMPLES / "rare-irony", tmp_path)["appendix.pdf"]
    for pdf, says in ((other, "it has 0.113 where appendix.html"), (b"%PDF", "cannot be read")):
        assert says in "\n".join(verified({**packed, "appendix.pdf": pdf}, tmp_path).differences)


@pytest.mark.parametrize("name", ["appendix-categories", "appendix-trees"])
def test_a_released_bundle_passes_though_the_wording_has_changed(name):
    outcome = verify(RELEASED / f"{name}.zip")
    assert outcome.differences == ()
    assert outcome.proof.compared + outcome.proof.looked_up > 300


@pytest.mark.parametrize(
    ("name", "old"), [("appendix.html", b"0.774"), ("tables/table-3.csv", b"0.773670")]
)
def test_a_changed_figure_in_a_released_bundle_is_named(tmp_path, name, old):
    files = members(RELEASED / "appendix-categories.zip")
    differences = verified(files, tmp_path, name, old, old.replace(b"0.7", b"1.9")).differences
    assert any(line.startswith(name) and "1.97" in line for line in differences)


def test_a_figure_in_the_authors_own_text_gets_a_remark_only(write, tmp_path):
    write("c.csv", CODING)
    about = "about: {description: An earlier study of ours reached 0.912 on 70 essays.}"
    outcome = verified(exported(write("s.yml", f"annotations: c.csv\n{about}"), tmp_path), tmp_path)
    assert outcome.differences == ()
    assert "0.912, which is no result of these data" in outcome.remarks[0]


def test_an_unpacked_folder_is_verified_as_its_zip_is(run, packed):
    for name, data in {**packed, ".DS_Store": b""}.items():
        Path("unpacked/a", name).parent.mkdir(parents=True, exist_ok=True)
        Path("unpacked/a", name).write_bytes(data)
    assert [run("verify", folder).exit_code for folder in ("unpacked", "unpacked/a")] == [0, 0]
    Path("unpacked/a/methods.txt").write_text("Other words.")
    assert "methods.txt: changed after" in run("verify", "unpacked").stdout
    Path("unpacked/a/link").symlink_to("methods.txt")
    assert "is a link" in run("verify", "unpacked").stderr
    assert "holds no bundle.json" in run("verify", "unpacked/a/data").stderr


def test_the_readme_never_sends_a_reviewer_to_the_name_on_pypi(packed):
    readme = packed["README.txt"].decode()
    assert 'pip install ".[appendix]"' in readme or "@ git+https://" in readme
    assert "install reportgen" not in readme
