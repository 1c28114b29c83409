"""The file formats. Each is a module that turns an opened file into tables, and a line here."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.table import RawTable
from reportgen.read.files.place import quoted, suggestion
from reportgen.read.formats.exports import doccano, label_studio, prodigy
from reportgen.read.formats.replies import anthropic_batch, openai_batch
from reportgen.read.formats.tables import contingency, counts, plain_json, tabular


@dataclass(frozen=True)
class Format:
    """`read` also gets the variables' names. A format that recognises nothing must be stated."""

    read: Callable[[OpenFile, Collection[str]], list[RawTable]]
    recognises: Callable[[OpenFile], bool] | None = None


# The first to recognise a file reads it.
FORMATS = {
    "label-studio": Format(label_studio.read, label_studio.recognises),
    "prodigy": Format(prodigy.read, prodigy.recognises),
    "doccano": Format(doccano.read, doccano.recognises),
    "openai-batch": Format(openai_batch.read, openai_batch.recognises),
    "anthropic-batch": Format(anthropic_batch.read, anthropic_batch.recognises),
    "json": Format(plain_json.read, lambda file: file.is_json),
    "table": Format(tabular.read, lambda file: True),
    "contingency": Format(contingency.read),
    "counts": Format(counts.read),
}


def format_of(file: OpenFile) -> str:
    stated = file.spec.format
    if stated is None:
        return next(name for name, f in FORMATS.items() if f.recognises and f.recognises(file))
    if stated not in FORMATS:
        raise file.place.error(
            f"there is no format {quoted(stated)}. {suggestion(stated, FORMATS)}"
        )
    return stated
