"""Everything that goes into a bundle. It holds no script, for which mail would be turned away."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from hashlib import sha256

from reportgen import progress
from reportgen.analysis.core.results import StudyResults
from reportgen.model.errors import InputError
from reportgen.model.study import Study
from reportgen.model.table import Table
from reportgen.publish.appendix import html, pdf
from reportgen.publish.archive import MOST_BYTES, zipped
from reportgen.publish.bundle import layout
from reportgen.publish.bundle.saving import data_files
from reportgen.render import downloads
from reportgen.render.addresses import slugs
from reportgen.render.appendix import Appendix
from reportgen.render.charts.chart import BLACK, INK
from reportgen.render.document import blocks as b
from reportgen.render.document.steps import MOST_ROWS_OFFERED
from reportgen.render.downloads import manuscript
from reportgen.render.downloads.unformatted import unformatted
from reportgen.render.library import references
from reportgen.render.wording import environment

Files = Iterator[tuple[str, str | bytes]]


def as_bundle(results: StudyResults, appendix: Appendix, warn: Callable[[str], None]) -> bytes:
    files = dict(_documents(appendix, warn))
    progress.report("Packing the data")
    files[layout.RESULTS] = downloads.results_json(results)
    files[layout.ESTIMATES] = downloads.estimates_csv(results)
    files |= data_files(results.study)
    files["methods.txt"] = appendix.methods
    files["references.bib"] = manuscript.bibliography(references.cited(results))
    files.update([*_exhibits(appendix), *_prose(results.study)])
    guide = environment().get_template("appendix/README.txt.j2")
    folders = {name.partition("/")[0] for name in files}
    readme = guide.render(title=appendix.title, files=files, folders=folders, format=layout.FORMAT)
    members = {
        name: content.encode() if isinstance(content, str) else content
        for name, content in {"README.txt": readme, **files}.items()
    }
    if sum(map(len, members.values())) > MOST_BYTES:
        raise InputError(
            f"This bundle would hold over {MOST_BYTES // 10**6} MB, which verify refuses. Leave "
            "the texts out with --withhold-text, or export a PDF."
        )
    manifest = layout.Manifest(
        format=layout.FORMAT,
        made_with=downloads.versions(),
        sha256={name: sha256(content).hexdigest() for name, content in members.items()},
    )
    return zipped({layout.MANIFEST: manifest.model_dump_json(indent=1).encode(), **members})


def _documents(appendix: Appendix, warn: Callable[[str], None]) -> Files:
    yield "appendix.html", html.as_html(appendix)
    if pdf.can_write_pdf():
        yield "appendix.pdf", pdf.as_pdf(appendix, warn)
    else:
        warn(f"The bundle holds the appendix as HTML only, since {pdf.LACKS_TYPST}")


def _exhibits(appendix: Appendix) -> Files:
    steps = (node.table for node in b.walk(appendix.blocks) if isinstance(node, b.StepTable))
    for number, table in enumerate((one for one in steps if len(one) <= MOST_ROWS_OFFERED), 1):
        yield from _table_files(table, f"working-{number}", "")
    for figure in appendix.figures:
        if isinstance(figure.content, Table):
            yield from _table_files(figure.content, figure.name, b.text_of(figure.children[1:]))
        else:
            specification = json.dumps(figure.content.specification(), ensure_ascii=False, indent=1)
            yield f"figures/{figure.name}.svg", figure.content.picture
            yield f"figures/{figure.name}.vl.json", specification.replace(f'"{INK}"', f'"{BLACK}"')


def _table_files(table: Table, name: str, caption: str) -> Files:
    yield f"tables/{name}.csv", downloads.table_csv(unformatted(table))
    yield f"tables/{name}.tex", manuscript.table(table, caption, name)


def _prose(study: Study) -> Files:
    if study.guidelines:
        yield "guidelines.md", study.guidelines.markdown
    names = slugs(model.name for model in study.models)
    yield from ((f"prompts/{names[m.name]}.txt", m.prompt) for m in study.models if m.prompt)
