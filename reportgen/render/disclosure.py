"""Which of the authors' own writing goes out with a study that hides its names or its texts."""

from __future__ import annotations

from reportgen.model.study import Study
from reportgen.render.text import prose
from reportgen.render.wording import environment


def disclosure(study: Study, output: str) -> str | None:
    """`output` is "site", or the suffix of an appendix. None where nothing was to be hidden."""
    if not study.settings.anonymous and not study.settings.withhold_text:
        return None
    site, files = output == "site", output in ("site", ".zip")
    written = [*study.pages, *filter(None, [study.guidelines])]
    shared = {
        "title": study.title,
        "about": study.about or any(model.about for model in study.models),
        "definitions": any(any(scheme.definitions.values()) for scheme in study.schemes),
        "guidelines": files and study.guidelines,
        "prompts": any(model.prompt for model in study.models),
        "pages": site and study.pages,
        "attachments": site and any(page.attachments for page in written),
        "notes": site and (study.items.notes or any(model.notes for model in study.models)),
    }
    template = environment().get_template("terminal/disclosure.j2")
    kinds = [kind for kind, present in shared.items() if present]
    return prose(template.render(settings=study.settings, kinds=kinds))
