"""The appendix as a Word file with native equations, through pandoc."""

import io
import os
import re
import shutil
import subprocess
import zipfile
from html import escape

from reportgen.model.errors import InputError
from reportgen.publish.archive import zipped
from reportgen.render.appendix import Appendix
from reportgen.render.writers.html import element, opening
from reportgen.render.writers.word import WordWriter
from reportgen.resources import TEMPLATES

LACKS_PANDOC = (
    "a Word file needs the program pandoc, which is not on PATH. Install it with your package "
    "manager (apt install pandoc, brew install pandoc, winget install pandoc), or from pandoc.org."
)
MOST_ROWS_UNBROKEN = 12
_SECTION = (
    '<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="11906" w:h="16838"/>'
    '<w:pgMar w:top="1304" w:right="1304" w:bottom="1304" w:left="1304" w:header="680" '
    'w:footer="680" w:gutter="0"/></w:sectPr>'
)
_FOOTER_TYPE = (
    '<Override PartName="/word/footer.xml" '
    'ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.footer+xml"/>'
)
_FOOTER_LINK = (
    '<Relationship Id="footer" Target="footer.xml" '
    'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/footer"/>'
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
    return _restyled(done.stdout)


def _restyled(docx: bytes) -> bytes:
    """Sets what pandoc leaves to Word's defaults: styles, page, page number and tables."""
    with zipfile.ZipFile(io.BytesIO(docx)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    for name in ("styles", "footer"):
        members[f"word/{name}.xml"] = (TEMPLATES / f"appendix/word-{name}.xml").read_bytes()
    for name, pattern, replacement in (
        ("[Content_Types].xml", "(?=</Types>)", _FOOTER_TYPE),
        ("word/_rels/document.xml.rels", "(?=</Relationships>)", _FOOTER_LINK),
        ("word/document.xml", r"<w:sectPr\s*/>|<w:sectPr>.*?</w:sectPr>", _SECTION),
        ("word/document.xml", r"<w:tbl>.*?</w:tbl>", _placed),
    ):
        members[name] = re.sub(pattern, replacement, members[name].decode(), flags=re.S).encode()
    return zipped(members)


def _placed(match: re.Match[str]) -> str:
    """Centred, and on one page if it is short."""
    table = re.sub(r"(<w:tblW [^>]*>)(<w:jc [^>]*>)?", r'\1<w:jc w:val="center"/>', match[0])
    *rows, last = table.split("<w:tr>")
    if len(rows) <= MOST_ROWS_UNBROKEN:
        rows = [re.sub(r"<w:pStyle [^>]*>", r"\g<0><w:keepNext/>", row) for row in rows]
    return "<w:tr>".join([*rows, last])
