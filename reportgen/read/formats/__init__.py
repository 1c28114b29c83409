"""The file formats. Each is a module that declares a `Format`, and a line in the registry here."""

from contextlib import ExitStack

from reportgen.read.formats import batches
from reportgen.read.formats.exports import doccano, label_studio, label_studio_flat, prodigy
from reportgen.read.formats.format import Format
from reportgen.read.formats.tables import (
    dataframe,
    parquet,
    plain_json,
    printed,
    statistical,
    tabular,
)
from reportgen.read.formats.tagged import brat, token_lines, treebank, webanno
from reportgen.registry import Registry

__all__ = ["FORMATS", "Format", "register"]

# The first that fits a file reads it, so the more general come later.
FORMATS = Registry(
    dataframe.FORMAT,
    statistical.SPSS,
    statistical.STATA,
    parquet.FORMAT,
    brat.FORMAT,
    label_studio.FORMAT,
    prodigy.FORMAT,
    doccano.FORMAT,
    batches.GEMINI,
    batches.OPENAI,
    batches.ANTHROPIC,
    label_studio_flat.FORMAT,
    plain_json.FORMAT,
    webanno.FORMAT,
    treebank.FORMAT,
    token_lines.FORMAT,
    tabular.FORMAT,
    printed.CONTINGENCY,
    printed.COUNTS,
)


def register(new: Format) -> ExitStack:
    """Add a format, to be tried first. In a `with` statement it lasts for the block."""
    return FORMATS.register(new, before=FORMATS.names[0])
