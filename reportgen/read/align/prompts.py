"""Finding the items' texts in the prompts that a batch repeats beside its replies."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.read.content.spelling import tidy
from reportgen.read.layout.sheets import LabelSheet

_MOST_TRIED = 20


def without_template(sheet: LabelSheet, others: Sequence[LabelSheet]) -> LabelSheet:
    """With the words taken off that all prompts have around an item's text, if there are such."""
    known = {tidy(text) for other in others for text in other.column("text").distinct}
    column = sheet.column("text").map(tidy)
    prompts = column.distinct
    if 2 * len(known.intersection(prompts)) >= len(prompts):
        return sheet
    templates = {
        (before, after)
        for prompt in prompts[:_MOST_TRIED]
        for text in known
        if text in prompt
        for before, _, after in (prompt.partition(text), prompt.rpartition(text))
    }
    # An example within the prompt may be an item too, but then what surrounds it differs.
    for before, after in sorted(templates):
        if all(prompt.startswith(before) and prompt.endswith(after) for prompt in prompts):
            inner = {prompt: prompt.removeprefix(before).removesuffix(after) for prompt in prompts}
            if 2 * len(known.intersection(inner.values())) > min(len(known), len(prompts)):
                columns = list(sheet.table.columns)
                columns[sheet.layout.about["text"]] = column.map({"": "", **inner}.__getitem__)
                return replace(sheet, table=replace(sheet.table, columns=tuple(columns)))
    return sheet
