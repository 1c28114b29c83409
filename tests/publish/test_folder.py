import errno
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from reportgen.model.errors import InputError
from reportgen.publish.site.folder import rebuilding


def build(folder, mark, pause=0):
    with rebuilding(folder) as draft:
        for name in ("site", "site_src"):
            (draft / name).mkdir()
            time.sleep(pause)
            (draft / name / "index").write_text(mark)
        (draft / "mkdocs.yml").write_text(mark)


def marks(folder):
    return {(folder / name).read_text() for name in ("mkdocs.yml", "site/index", "site_src/index")}


@pytest.fixture
def folder(tmp_path):
    build(tmp_path / "report", "old")
    return tmp_path / "report"


def test_a_rebuild_replaces_the_report_and_keeps_what_else_is_there(folder):
    (folder / "notes.txt").write_text("mine")
    (folder / "site/stale.html").touch()
    build(folder, "new")
    assert marks(folder) == {"new"}
    assert (folder / "notes.txt").read_text() == "mine"
    assert not (folder / "site/stale.html").exists()


def test_a_folder_that_reportgen_did_not_make_is_left_alone(tmp_path):
    (tmp_path / "mkdocs.yml").write_text("mine")
    with pytest.raises(InputError, match="not a folder that reportgen made"):
        build(tmp_path, "new")
    assert [path.name for path in tmp_path.iterdir()] == ["mkdocs.yml"]


@pytest.mark.parametrize("failing", range(7))
def test_an_interruption_at_any_move_leaves_the_previous_report(folder, monkeypatch, failing):
    rename, moves = Path.rename, iter(range(99))

    def interrupted(source, target):
        if next(moves) == failing:
            raise KeyboardInterrupt
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        build(folder, "new")
    assert marks(folder) == {"old"}


@pytest.mark.slow
def test_a_killed_build_leaves_the_report_whole_and_the_next_one_works(folder):
    script = (
        "import os, pathlib, sys\n"
        "from reportgen.publish.site.folder import rebuilding\n"
        "with rebuilding(pathlib.Path(sys.argv[1])) as draft:\n"
        "    (draft / 'site').mkdir()\n"
        "    os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, folder]).returncode == 9
    assert marks(folder) == {"old"}
    build(folder, "new")
    assert marks(folder) == {"new"}


def test_builds_at_once_take_turns(folder):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda mark: build(folder, mark, pause=0.05), "abc"))
    assert marks(folder) in ({"a"}, {"b"}, {"c"})


@pytest.mark.slow
def test_a_full_disk_gets_a_message_and_leaves_the_report_whole(folder, run, write, monkeypatch):
    def full(path, *_):
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    write("c.csv", "id,A,B\n1,x,x\n2,x,y\n3,y,y\n")
    monkeypatch.setattr("mkdocs.utils.write_file", lambda content, path: full(path))
    done = run("build", "c.csv", "-o", folder)
    assert done.exit_code == 2
    assert "No space left" in done.stderr
    assert marks(folder) == {"old"}


@pytest.mark.parametrize("role", ["annotations: [c.csv, {}]", "annotations: c.csv\npages: {}"])
@pytest.mark.parametrize("place", ["site_src/mine.txt", "site/mine.txt"])
def test_an_input_that_a_build_would_delete_is_refused(folder, run, write, role, place):
    write("c.csv", "id,A,B\n1,x,x\n2,x,y\n")
    (folder / place).write_text("id,C\n1,x\n2,y\n")
    refused = run("build", write("study.yml", role.format(folder / place)), "-o", folder)
    assert (refused.exit_code, (folder / place).exists()) == (2, True)
    assert "mine.txt: this input lies in what a build replaces" in refused.stderr


def test_an_appendix_never_takes_the_place_of_an_input(run, write):
    write("c.csv", "id,A,B\n1,x,x\n2,x,y\n")
    study = write("study.yml", f"annotations: c.csv\npages: {write('page.html', 'Mine')}")
    assert "the study reads this file" in run("appendix", study, "-o", "page.html").stderr
