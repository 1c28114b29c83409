"""From a user's files to the appendix, in the format that the target's suffix asks for."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from reportgen import progress
from reportgen.analysis.core.results import StudyResults
from reportgen.model.errors import InputError
from reportgen.publish.appendix import docx, html, markdown, pdf
from reportgen.publish.bundle.packing import as_bundle
from reportgen.publish.files import replacing
from reportgen.publish.report import Inputs, compute
from reportgen.read import Options, input_paths
from reportgen.render.appendix import Appendix, render_appendix

Warn = Callable[[str], None]
_WRITERS: dict[str, Callable[[StudyResults, Appendix, Warn], bytes]] = {
    ".pdf": lambda _, appendix, warn: pdf.as_pdf(appendix, warn),
    ".html": lambda _, appendix, warn: html.as_html(appendix),
    ".docx": lambda _, appendix, warn: docx.as_docx(appendix),
    ".zip": as_bundle,
}
SUFFIXES = (*_WRITERS, ".md")


def export_appendix(inputs: Inputs, options: Options, target: Path, warn: Warn) -> StudyResults:
    check_target(target)
    if target.exists() and any(
        p.exists() and p.samefile(target) for p in input_paths(inputs, options)
    ):
        raise InputError(
            f"{target}: the study reads this file, so it is left as it is. Name another."
        )
    results = compute(inputs, options)
    write_appendix(results, target, warn)
    return results


def check_target(target: Path) -> None:
    suffix = target.suffix.lower()
    if suffix not in SUFFIXES or target.is_dir():
        raise InputError(
            f"{target}: the format goes by the file's suffix. Name a file that ends in "
            f"{', '.join(SUFFIXES)}."
        )
    if suffix == ".pdf" and not pdf.can_write_pdf():
        raise InputError(f"{target}: {pdf.LACKS_TYPST}")
    if suffix == ".docx" and not docx.can_write_docx():
        raise InputError(f"{target}: {docx.LACKS_PANDOC}")


def write_appendix(results: StudyResults, target: Path, warn: Warn) -> None:
    progress.report("Setting the appendix")
    appendix, suffix = render_appendix(results), target.suffix.lower()
    if suffix in _WRITERS:
        files = {target.name: _WRITERS[suffix](results, appendix, warn)}
    else:
        files = markdown.as_markdown(appendix, target)
    for name, content in files.items():
        with replacing(target.parent / name) as draft:
            draft.write_bytes(content)
