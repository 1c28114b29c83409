"""Tells the authors what a shared study still holds, and what was replaced in it."""

from __future__ import annotations

from collections.abc import Iterator

from reportgen.model.study import Occurrence, Study
from reportgen.render.text import one_line, prose
from reportgen.render.wording import environment

MOST_PLACES, MOST_CODERS = 3, 30


def disclosure(study: Study, output: str) -> str | None:
    """`output` is "site", or the suffix of an appendix. None where nothing was to be hidden."""
    if not study.settings.anonymous and not study.settings.withhold_text:
        return None
    site, files = output == "site", output in ("site", ".zip")
    shared = {
        "title": study.title,
        "about": study.about or any(model.about for model in study.models),
        "definitions": any(any(scheme.definitions.values()) for scheme in study.schemes),
        "guidelines": files and study.guidelines,
        "prompts": any(model.prompt for model in study.models),
        "pages": any(site or (files and page.is_template) for page in study.pages),
        "attachments": site and any(page.attachments for page in study.writing),
        "notes": site and (study.items.notes or any(model.notes for model in study.models)),
    }
    template = environment().get_template("terminal/disclosure.j2")
    kinds = [kind for kind, present in shared.items() if present]
    return prose(template.render(settings=study.settings, kinds=kinds))


def renamed_coders(study: Study) -> str | None:
    """Who is who, where only e-mail addresses were replaced."""
    if study.settings.anonymous or not study.audit:
        return None
    pairs = ", ".join(f"{one.alias} is {one.text}" for one in study.audit[:MOST_CODERS])
    pairs += ", and so on" * (len(study.audit) > MOST_CODERS)
    return one_line(
        f"E-mail addresses are kept off the pages: {pairs}. To show them, write "
        '"share: {emails: true}" in study.yml.'
    )


def audit(study: Study) -> Iterator[str]:
    """Every replacement in an anonymous study, then what is left to check, a line for each."""
    if not study.settings.anonymous:
        return
    replaced = [one for one in study.audit if one.alias]
    left = [one for one in study.audit if not one.alias]
    if replaced:
        yield "Replaced. To leave a phrase as it is, list it under share.keep in study.yml."
        yield from map(_line, replaced)
    if left:
        yield "Left as it is, but may give you away. To replace it, list it under share.hide."
        yield from map(_line, sorted(left, key=lambda one: (bool(one.context), one.clue)))
    else:
        yield "Nothing else looks like a name, an address or a link."


def _line(one: Occurrence) -> str:
    places = list(dict.fromkeys(one.places))
    more = [f"{len(places) - MOST_PLACES:,} more"] if len(places) > MOST_PLACES else []
    what = f"“{one.text}” → {one.alias}" if one.alias else f"{one.clue} “{one.text}”"
    what += f" in “{one.context}”" if one.context not in ("", one.text) else ""
    return "  " + one_line(f"{what} ({'; '.join([*places[:MOST_PLACES], *more])})")
