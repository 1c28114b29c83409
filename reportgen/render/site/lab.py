"""Several studies as one site: an index, and each study's report in a folder of its own."""

from __future__ import annotations

from collections.abc import Sequence

from reportgen import progress
from reportgen.analysis.core.results import StudyResults
from reportgen.render.document.blocks import Heading
from reportgen.render.outline import Outline
from reportgen.render.page import Navigation, Report, in_folder
from reportgen.render.site.pages import Lessons, render_report
from reportgen.render.slugs import slugs
from reportgen.render.text import literal, one_line
from reportgen.render.writers.site import SiteWriter

UNTITLED = "Annotation studies"
_TAKEN = ("assets", "search", "index")


def render_lab(
    studies: Sequence[StudyResults], lessons: Lessons, title: str | None = None
) -> Report:
    """A folder is named after its study's title, so that its address outlives a change of order."""
    given = [one.study.title or f"Study {n}" for n, one in enumerate(studies, 1)]
    titles = [f"{t} ({n})" if t in given[: n - 1] else t for n, t in enumerate(given, 1)]
    folders = slugs(titles, _TAKEN)
    files: dict[str, str | bytes] = {}
    navigation: Navigation = [{"All studies": "index.md"}]
    name_of_site = title or UNTITLED
    index = [SiteWriter().write([Heading((one_line(name_of_site),), 1)])]
    for name, results in progress.track(list(zip(titles, studies, strict=True)), "Writing studies"):
        report, folder = render_report(results, lessons), folders[name]
        files |= {f"{folder}/{path}": content for path, content in report.files.items()}
        navigation.append({str(literal(name)): in_folder(folder, report.navigation)})
        outline = Outline(results)
        verdicts = outline.composer.page("pages/lab-study.md.j2", title=name)
        index.append(SiteWriter(outline.at, folder).write(verdicts))
    files["index.md"] = "\n\n".join(index) + "\n"
    return Report(str(literal(name_of_site)), files, navigation)
