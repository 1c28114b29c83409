"""The whole way from a user's files to results, and to a site."""

from collections.abc import Sequence
from pathlib import Path

from reportgen.analysis.core.results import StudyResults
from reportgen.analysis.driver import analyse
from reportgen.analysis.sharing.redaction import as_shared
from reportgen.model.errors import InputError
from reportgen.publish.site.folder import refuse_to_replace
from reportgen.read import Options, input_paths, is_study_file, read_study

Inputs = Sequence[str | Path]


def compute(inputs: Inputs, options: Options) -> StudyResults:
    """What is not to be shared is gone before the analysis, so no output can hold it."""
    return analyse(as_shared(read_study(inputs, options)))


def build_report(
    inputs: Inputs, options: Options, folder: Path, title: str | None = None
) -> list[StudyResults]:
    """Write the site, and return each study's results. `title` names a site of several."""
    each = _each_study(inputs)
    several = len(each) > 1
    if several and (options.gold or options.predictions):
        raise InputError("--gold and --pred belong to one study. Name them in its study file.")
    if title and not several:
        raise InputError('--title names a site of several studies. Set "title" in study.yml.')
    refuse_to_replace(report_inputs(inputs, options), folder)
    studies = [(_compute_one_of_several if several else compute)(one, options) for one in each]
    write_report(studies, folder, title)
    return studies


def write_report(studies: Sequence[StudyResults], folder: Path, title: str | None = None) -> None:
    # Altair and MkDocs are slow to import, and bad input should not wait for them.
    from reportgen.publish.site.project import write_site
    from reportgen.render.site.lab import render_lab
    from reportgen.render.site.pages import render_report
    from reportgen.teach.lessons import accompanying

    if len(studies) > 1:
        write_site(render_lab(studies, accompanying, title), folder)
    else:
        write_site(render_report(studies[0], accompanying), folder)


def report_inputs(inputs: Inputs, options: Options) -> list[Path]:
    """Every file that the site depends on."""
    return [path for one in _each_study(inputs) for path in input_paths(one, options)]


def _each_study(inputs: Inputs) -> list[Inputs]:
    several = len(inputs) > 1 and all(map(is_study_file, inputs))
    return [[path] for path in inputs] if several else [inputs]


def _compute_one_of_several(inputs: Inputs, options: Options) -> StudyResults:
    """Studies often have files of the same name, so an error says which study it is in."""
    try:
        return compute(inputs, options)
    except InputError as error:
        raise InputError(f"In the study {inputs[0]}: {error}") from None
