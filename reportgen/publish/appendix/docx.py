"""The appendix as a Word file with native equations, through pandoc."""

from __future__ import annotations

import os
import shutil
import subprocess
from html import escape

from reportgen.model.errors import InputError
from reportgen.publish.appendix.word_layout import restyled
from reportgen.render.appendix import Appendix
from reportgen.render.writers.html import element, opening
from reportgen.render.writers.word import WordWriter

LACKS_PANDOC = (
    "a Word file needs the program pandoc, which is not on PATH. Install it with your package "
    "manager (apt install pandoc, brew install pandoc, winget install pandoc), or from pandoc.org."
)


def can_write_docx() -> bool:
    return shutil.which("pandoc") is not None


def as_docx(appendix: Appendix) -> bytes:
    head = element("title", escape(appendix.title))
    head += opening("meta", name="author", content=appendix.authors) if appendix.authors else ""
    page = element("head", head) + element("body", WordWriter().write(appendix.blocks))
    done = subprocess.run(
        ["pandoc", "--from=html", "--to=docx", "--output=-", "--shift-heading-level-by=-1"],
        input=element("html", page).encode(),
        capture_output=True,
        # Otherwise the file records when it was made, and differs each time.
        env={"SOURCE_DATE_EPOCH": "315532800", **os.environ},
        check=False,
    )
    if done.returncode:
        raise InputError(f"pandoc failed: {done.stderr.decode(errors='replace').strip()}")
    return restyled(done.stdout)
