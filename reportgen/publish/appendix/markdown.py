"""The appendix as Markdown for GitHub, Quarto or another MkDocs site, with its charts beside it."""

from __future__ import annotations

from pathlib import PurePath

from reportgen.render.appendix import Appendix
from reportgen.render.writers.markdown import GfmWriter


def as_markdown(appendix: Appendix, target: PurePath) -> dict[str, bytes]:
    """The files by their paths from the target's folder. The Markdown comes last."""
    writer = GfmWriter(f"{target.stem}-figures")
    page = writer.write(appendix.blocks) + "\n"
    return {name: text.encode() for name, text in {**writer.files, target.name: page}.items()}
