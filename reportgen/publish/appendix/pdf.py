"""The appendix as a PDF. Typst gets it as data, so no user's text is ever read as Typst source."""

import importlib.util
import json
import re
from collections.abc import Callable
from typing import cast

from reportgen.render.appendix import Appendix
from reportgen.render.text import quoted
from reportgen.render.writers.typst import TypstWriter
from reportgen.resources import TEMPLATES

LACKS_TYPST = (
    "a PDF needs the library typst, which reportgen's extra “appendix” installs. To add it, run: "
    "pip install typst"
)
_NO_GLYPH = re.compile(r'the text `"(.*)"` could not be displayed')


def can_write_pdf() -> bool:
    return importlib.util.find_spec("typst") is not None


def as_pdf(appendix: Appendix, warn: Callable[[str], None]) -> bytes:
    """An archival PDF, a standard that allows no missing glyph and so makes Typst name them."""
    import typst

    about = json.dumps({"title": appendix.title, "authors": appendix.authors})
    data = {"about": about, "blocks": f"[{TypstWriter().write(appendix.blocks)}]"}
    source = TEMPLATES / "appendix/appendix.typ"
    compiler = typst.Compiler(source, sys_inputs=data)
    try:
        return cast(bytes, compiler.compile(format="pdf", pdf_standards="a-2b"))
    except typst.TypstError as error:
        if lacking := _NO_GLYPH.findall(error.diagnostic):
            warn(
                f"No font on this computer has {quoted(dict.fromkeys(lacking))}, so the PDF shows "
                "boxes there. Install a font for that script, such as one of the Noto fonts "
                "(on Debian, fonts-noto-cjk or fonts-noto-core), and export again."
            )
        return cast(bytes, compiler.compile(format="pdf"))
