"""Everything that goes into a bundle. It holds no script, for which mail would be turned away."""

import json
import re
from collections.abc import Callable, Iterable
from functools import cache
from hashlib import sha256
from importlib.metadata import distribution

from reportgen import progress
from reportgen.analysis.core.results import StudyResults
from reportgen.model.errors import InputError
from reportgen.model.table import Table
from reportgen.publish.appendix import html, pdf
from reportgen.publish.archive import MOST_BYTES, zipped
from reportgen.publish.bundle import layout
from reportgen.publish.bundle.data import data_files
from reportgen.render import downloads
from reportgen.render.appendix import Appendix
from reportgen.render.charts.chart import BLACK, INK
from reportgen.render.document import blocks as b
from reportgen.render.document.steps import MOST_ROWS_OFFERED
from reportgen.render.downloads import manuscript
from reportgen.render.downloads.exhibits import csv_file
from reportgen.render.library import references
from reportgen.render.site.authors import filled_in
from reportgen.render.site.pages import exhibits_of
from reportgen.render.slugs import slugs
from reportgen.render.wording import environment
from reportgen.render.writers.markdown import GfmWriter

Files = Iterable[tuple[str, str | bytes]]


def as_bundle(results: StudyResults, appendix: Appendix, warn: Callable[[str], None]) -> bytes:
    files = documents(appendix)
    if pdf.can_write_pdf():
        files["appendix.pdf"] = pdf.as_pdf(appendix, warn)
    else:
        warn(f"The bundle holds the appendix as HTML only, since {pdf.LACKS_TYPST}")
    progress.report("Packing the data")
    files |= _encoded(_data_and_sources(results))
    guide = environment().get_template("appendix/README.txt.j2")
    folders = {name.partition("/")[0] for name in files}
    readme = guide.render(
        title=appendix.title,
        files=files,
        folders=folders,
        format=layout.FORMAT,
        version=downloads.versions()["reportgen"],
        # The repository may be the authors' own fork.
        source=None if results.study.settings.anonymous else _installed_from(),
    )
    members = {"README.txt": readme.encode(), **files}
    if sum(map(len, members.values())) > MOST_BYTES:
        raise InputError(
            f"This bundle would hold over {MOST_BYTES // 10**6} MB, which verify refuses. Leave "
            "the texts out with --withhold-text, or export a PDF."
        )
    manifest = layout.Manifest(
        format=layout.FORMAT,
        made_with=downloads.versions(),
        complete=True,
        sha256={name: sha256(content).hexdigest() for name, content in members.items()},
    )
    return zipped({layout.MANIFEST: manifest.model_dump_json(indent=1).encode(), **members})


def documents(appendix: Appendix) -> dict[str, bytes]:
    """The files that state results for a reader, the PDF aside."""
    written: Files = [("appendix.html", html.as_html(appendix)), ("methods.txt", appendix.methods)]
    return _encoded([*written, *_exhibits(appendix)])


def _encoded(files: Files) -> dict[str, bytes]:
    return {name: data.encode() if isinstance(data, str) else data for name, data in files}


def _installed_from() -> str | None:
    """The repository and commit that pip took this copy from, if its address holds no login."""
    origin = json.loads(distribution("reportgen").read_text("direct_url.json") or "{}")
    address, commit = origin.get("url", ""), origin.get("vcs_info", {}).get("commit_id")
    is_public = commit and re.fullmatch(r"https://[\w./-]+", address)
    return f"git+{address}@{commit}" if is_public else None


def _exhibits(appendix: Appendix) -> Files:
    for step in b.walk(appendix.blocks):
        if isinstance(step, b.StepTable) and len(step.table) <= MOST_ROWS_OFFERED:
            yield from _table_files(step.table, f"working-{step.name}", "")
    for figure in appendix.figures:
        if isinstance(figure.content, Table):
            yield from _table_files(figure.content, figure.name, b.text_of(figure.children[1:]))
        else:
            specification = json.dumps(figure.content.specification(), ensure_ascii=False, indent=1)
            yield f"figures/{figure.name}.svg", figure.content.on_paper
            yield f"figures/{figure.name}.vl.json", specification.replace(f'"{INK}"', f'"{BLACK}"')


def _table_files(table: Table, name: str, caption: str) -> Files:
    yield f"tables/{name}.csv", csv_file(table)
    yield f"tables/{name}.tex", manuscript.table(table, caption, name)


def _data_and_sources(results: StudyResults) -> Files:
    study = results.study
    yield layout.RESULTS, downloads.results_json(results)
    yield layout.ESTIMATES, downloads.estimates_csv(results)
    yield from data_files(study).items()
    yield "references.bib", manuscript.bibliography(references.cited(results))
    if study.guidelines:
        yield "guidelines.md", study.guidelines.markdown
    names = slugs(model.name for model in study.models)
    yield from ((f"prompts/{names[m.name]}.txt", m.prompt) for m in study.models if m.prompt)
    yield from _pages(results)


def _pages(results: StudyResults) -> Files:
    """The authors' pages that quote the results, with their numbers and figures put in."""
    quoting = [page for page in results.study.pages if page.is_template]
    writer, exhibits = GfmWriter("figures"), cache(lambda: exhibits_of(results))
    names = slugs(page.published_name.rpartition(".")[0] for page in quoting)
    for page in quoting:
        name = names[page.published_name.rpartition(".")[0]]
        yield f"pages/{name}.md", filled_in(page, results, exhibits, writer)
    yield from ((f"pages/{path}", content) for path, content in writer.files.items())
