import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.mark.slow
def test_the_wheel_holds_every_example_and_builds_one_outside_the_checkout(tmp_path):
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    installed, work = tmp_path / "installed", tmp_path / "work"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    bundled = {path.parent.name for path in installed.glob("reportgen/bundled/data/*/study.yml")}
    assert bundled == {path.parent.name for path in ROOT.glob("data/*/study.yml")}

    assert (installed / "reportgen/py.typed").exists()

    work.mkdir()
    script = (
        "import sys, reportgen.cli.commands as cli\n"
        "assert 'installed' in cli.__file__\n"
        "for words in (['init', '--example', 'ben-and-gerry'], ['build', 'study.yml']):\n"
        "    assert not cli.app(words, standalone_mode=False)"
    )
    environment = {**os.environ, "PYTHONPATH": str(installed)}
    subprocess.run([sys.executable, "-c", script], cwd=work, env=environment, check=True)
    assert "0.692" in (work / "report/site/index.html").read_text(encoding="utf-8")
