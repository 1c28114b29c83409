"""From a user's files to the appendix, in the format that the target's suffix asks for."""

from collections.abc import Callable
from pathlib import Path

from reportgen import progress
from reportgen.analysis.core.results import StudyResults
from reportgen.model.errors import InputError
from reportgen.publish.appendix import docx, html, pdf
from reportgen.publish.bundle.packing import as_bundle
from reportgen.publish.files import write_whole
from reportgen.publish.report import Inputs, compute
from reportgen.read import Options, input_paths
from reportgen.render.appendix import Appendix, render_appendix
from reportgen.render.writers.markdown import GfmWriter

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
    existing = filter(Path.exists, input_paths(inputs, options)) if target.exists() else ()
    if any(map(target.samefile, existing)):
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
        write_whole(target, _WRITERS[suffix](results, appendix, warn))
        return
    # Markdown for GitHub, Quarto or another MkDocs site comes after the charts beside it.
    writer = GfmWriter(f"{target.stem}-figures")
    page = writer.write(appendix.blocks) + "\n"
    for name, text in {**writer.files, target.name: page}.items():
        write_whole(target.parent / name, text.encode())
