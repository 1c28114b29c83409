"""The file formats. Each is a module that declares a `Format`, and a line in the registry here."""

from contextlib import ExitStack

from reportgen.read.formats.exports import doccano, label_studio, label_studio_flat, prodigy
from reportgen.read.formats.format import Format
from reportgen.read.formats.replies import anthropic_batch, gemini_batch, openai_batch
from reportgen.read.formats.tables import (
    contingency,
    counts,
    dataframe,
    parquet,
    plain_json,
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
    gemini_batch.FORMAT,
    openai_batch.FORMAT,
    anthropic_batch.FORMAT,
    label_studio_flat.FORMAT,
    plain_json.FORMAT,
    webanno.FORMAT,
    treebank.FORMAT,
    token_lines.FORMAT,
    tabular.FORMAT,
    contingency.FORMAT,
    counts.FORMAT,
)


def register(new: Format) -> ExitStack:
    """Add a format, to be tried first. In a `with` statement it lasts for the block."""
    return FORMATS.register(new, before=FORMATS.names[0])
