"""A bundle is checked by the methods of its time, and `verify` says what has been corrected."""

import json
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import pytest

from reportgen.analysis.driver import analyse
from reportgen.model.scheme import Scheme
from reportgen.publish.bundle import layout
from reportgen.publish.bundle.data import data_files
from reportgen.publish.bundle.verifying import verify
from reportgen.read import read_study
from reportgen.render.downloads import results_json

OPPOSED = "Ann,Bo\n1,5\n5,1\n1,5\n5,1\n3,3\n4,4\n"
CROWD = (
    ",".join(f"coder{n}" for n in range(8))
    + "\n"
    + "a,a,a,a,a,a,a,a\n" * 20
    + "a,b,a,a,a,a,a,b\nb,a,a,a,a,a,a,a\n" * 10
)
MEASURED = "Ann,Bo,prediction\n" + "".join(f"{n}.25,{n + n % 2}.25,{n}.5\n" for n in range(30))


def bundle_of_revision_1(
    write, table, keys="", change=lambda study: study, edit=lambda stated: None
):
    """As the first release wrote it, with no record of its revision."""
    write("d.csv", table)
    write("study.yml", f"annotations: d.csv\nconsensus: majority\n{keys}\n")
    study = change(read_study([Path("study.yml")]))
    intervals = replace(study.settings.intervals, revision=1)
    study = replace(study, settings=replace(study.settings, intervals=intervals))
    files, stated = data_files(study), json.loads(results_json(analyse(study)))
    settings = json.loads(files[layout.SETTINGS])
    del settings["intervals"]["revision"]
    edit(stated["estimates"])
    files |= {
        layout.SETTINGS: json.dumps(settings).encode(),
        layout.RESULTS: json.dumps(stated).encode(),
    }
    checksums = {name: sha256(data).hexdigest() for name, data in files.items()}
    manifest = {"format": 1, "made_with": {"reportgen": "0.1.0"}, "sha256": checksums}
    with ZipFile("bundle.zip", "w") as archive:
        for name, data in {**files, layout.MANIFEST: json.dumps(manifest)}.items():
            archive.writestr(name, data)
    return verify(Path("bundle.zip"))


def closed_up(study):
    """The scale 1, 1.5, 2, 2.5, 3 without its unused step."""
    (variable,) = study.variables
    label, scheme = variable.ratings.label, Scheme(("1", "1.5", "2", "3"), "ordinal")
    ratings = replace(variable.ratings, label=label.clip(max=3), scheme=scheme)
    return replace(study, variables=(replace(variable, ratings=ratings),))


@pytest.mark.parametrize(
    ("table", "keys", "change", "says"),
    [
        # (1/3 − 6.4) / (1/3 − 6.4/6)
        (OPPOSED, "level: interval", replace, "label.icc_2_k, 8.273"),
        (CROWD, "", replace, "could be too narrow"),
        (MEASURED, "level: interval", replace, "came from an exact vote"),
        ("id,coder1,coder2\na,1,1.5\nb,2,3\nc,3,3\n", "level: ordinal", closed_up, "half points"),
    ],
    ids=["ICC", "many coders", "gold", "half points"],
)
@pytest.mark.slow
def test_an_earlier_bundle_verifies_and_names_the_correction(write, table, keys, change, says):
    found = bundle_of_revision_1(write, table, keys, change)
    assert found.differences == ()
    assert [remark for remark in found.remarks if remark.startswith("Corrected") and says in remark]


def test_where_nothing_was_corrected_nothing_is_said(write):
    found = bundle_of_revision_1(write, "Ann,Bo\na,a\nb,b\na,b\n")
    assert not [remark for remark in found.remarks if "Corrected" in remark]


def test_a_correction_excuses_no_other_number(write):
    def raised(estimates):
        next(e for e in estimates if e["metric"] == "krippendorff_alpha")["low"] += 0.2

    (fault,) = bundle_of_revision_1(write, CROWD, edit=raised).differences
    assert "krippendorff_alpha: low" in fault
