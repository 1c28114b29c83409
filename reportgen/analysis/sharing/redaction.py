"""A study without what its authors chose not to share. No number changes, since no order does."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath, PureWindowsPath
from typing import TypeVar

import numpy as np

from reportgen.analysis.core.items import split_leak
from reportgen.analysis.sharing.aliases import Aliases, numbered
from reportgen.analysis.sharing.editor import Editor
from reportgen.analysis.sharing.emails import without_emails
from reportgen.analysis.sharing.templates import anonymised
from reportgen.analysis.sharing.texts import (
    are_codes,
    ids_hold_their_texts,
    variables_that_spell_words,
)
from reportgen.analysis.tasks import TASKS
from reportgen.model.arrays import Texts
from reportgen.model.guesses import Shown
from reportgen.model.notices.base import InFile, Mark, Notice
from reportgen.model.ratings import Rater
from reportgen.model.scheme import Scheme
from reportgen.model.study import Clue, Factor, Items, Model, Prose, SourceAccount, Study, Variable

Key = TypeVar("Key")
WITHHELD = "withheld"
NO_LEMMA = "_"
MOST_TERMS = 200
_ABSOLUTE_PATH = re.compile(r"(/|~/|\\\\|[A-Za-z]:[\\/])\S.*")


def as_shared(study: Study) -> Study:
    """Apply the settings under `share`. The study's `audit` then says what was replaced."""
    models = tuple(replace(model, about=_without_paths(model.about)) for model in study.models)
    study = replace(study, about=_without_paths(study.about), models=models)
    settings = study.settings
    if not settings.anonymous and not settings.emails:
        study = without_emails(study)
    return _Redaction(study).apply() if settings.anonymous or settings.withhold_text else study


def _without_paths(about: Mapping[str, str]) -> dict[str, str]:
    """A model or a corpus is often named by where it lay, which is nobody else's business."""
    return {
        key: PureWindowsPath(said).name if _ABSOLUTE_PATH.fullmatch(said) else said
        for key, said in about.items()
    }


class _Redaction:
    """Takes the names, the texts or both out of one study."""

    def __init__(self, study: Study) -> None:
        self.study, self.task = study, TASKS[study.task]
        self.anonymous, self.withhold = study.settings.anonymous, study.settings.withhold_text
        self.aliases = aliases = Aliases.of(study) if self.anonymous else Aliases()
        self.finder = aliases.finder(study) if self.anonymous else None
        labels = (label for one in study.variables for label in one.scheme.choices[:MOST_TERMS])
        self.editor = self.finder and Editor(self.finder, labels)
        for place, given in (("coders", aliases.coders), ("files", aliases.files)):
            for name, alias in given.items():
                self._note(name, alias, place)
        has_lemmas = self.withhold and self.task.items_are_words
        self.withheld_variables = variables_that_spell_words(study) if has_lemmas else set()
        self.terms: dict[str, str] = {}
        models = self._distinct([model.name for model in study.models], "Model", aliases.models)
        self.names = {"coder": aliases.coders, "gold": aliases.gold, "model": models}
        self.rounds = self._distinct(study.rounds, "round", aliases.rounds)
        self.runs = self._distinct([r.run for r in study.raters if r.run], "run")
        self.variables = self._distinct([one.name for one in study.variables], "variable")

    def apply(self) -> Study:
        study = self.study.with_raters(self._rater)
        about = {k: said for k, said in study.about.items() if k != "authors" or not self.anonymous}
        trees, spans = study.trees, study.spans
        # The analysis would have found these in the texts, and a reader should still know.
        leaks = split_leak(study.items) if self.withhold else ()
        shared = replace(
            study,
            title=study.title and self._edited(study.title, "title"),
            about=self._about(about, "about"),
            items=self._items(study.items),
            variables=tuple(map(self._variable, study.variables)),
            rounds=tuple(self.rounds.values()),
            models=tuple(map(self._model, study.models)),
            guidelines=study.guidelines and self._prose(study.guidelines),
            pages=tuple(map(self._prose, study.pages)),
            sources=tuple(map(self._source, study.sources)),
            notices=tuple(map(self._notice, [*study.notices, *leaks])),
            guesses=study.guesses.rewritten(self._showing),
            trees=trees and replace(trees, sentence_ids=self._ids(trees.sentence_ids)),
            spans=spans and replace(spans, scheme=self._scheme(spans.scheme)),
            other_coders=(),
            settings=replace(study.settings, hide=(), keep=()),
        )
        return replace(shared, audit=self.editor.audit) if self.editor else shared

    def _edited(self, text: str, place: str) -> str:
        return self.editor.edited(text, place) if self.editor else text

    def _replaced(self, text: str) -> str:
        """For a copy of some text of which the authors are told elsewhere."""
        return self.finder.replaced(text) if self.finder else text

    def _note(self, name: str, alias: str | None, place: str, clue: Clue = "name") -> None:
        if self.editor:
            self.editor.note(name, alias, place, clue)

    def _distinct(
        self, names: Sequence[str], kind: str, given: Mapping[str, str] | None = None
    ) -> dict[str, str]:
        """Each name as it will be shown. If two would then be the same, all are numbered."""
        place, given = f"names of {kind.lower()}s", given or {}
        shown = {
            name: given.get(name) or self._edited(name, place) for name in dict.fromkeys(names)
        }
        if len(set(shown.values())) < len(shown):
            shown = given = numbered(names, "{}" if kind in ("round", "run") else f"{kind} {{}}")
        for name, alias in given.items():
            self._note(name, alias, place)
        self.terms = shown | self.terms
        return shown

    def _about(self, about: Mapping[str, str], place: str) -> dict[str, str]:
        return {
            self._edited(key, place): self._edited(said, f"{place}.{key}")
            for key, said in about.items()
        }

    def _remarks(self, texts: Mapping[Key, str], place: Callable[[Key], str]) -> dict[Key, str]:
        """Notes and raw replies, which may quote an item or name a coder."""
        kept = {} if self.withhold else texts
        return {key: self._edited(text, place(key)) for key, text in kept.items()}

    def _items(self, items: Items) -> Items:
        group = items.group
        if group and self._give_away(group.names, "groups"):
            group = Factor(group.codes, tuple(numbered(group.names, "group {}").values()))
        if self.editor and items.texts is not None and not self.withhold:
            self.editor.inspect(items.texts.tolist(), items.ids.tolist(), "text of item {}")
        texts_as_ids = self.withhold and ids_hold_their_texts(items)
        return replace(
            items,
            ids=_counting(len(items)) if texts_as_ids else self._ids(items.ids),
            texts=None if self.withhold else items.texts,
            group=group,
            subset=items.subset and self._factor(items.subset, "subset"),
            split=items.split and self._factor(items.split, "split"),
            notes=self._remarks(items.notes, lambda at: f"note on item {items.ids[at]}"),
        )

    def _ids(self, ids: Texts) -> Texts:
        return _counting(len(ids)) if self._give_away(ids.tolist(), "ids") else ids

    def _give_away(self, names: Sequence[str], place: str) -> bool:
        """Whether any of these ids is text, or holds a person's or a file's name."""
        if self.withhold and not are_codes(names):
            return True
        if not self.finder or not self.editor or not names:
            return False
        joined = "\n".join(names)
        forms = "\n".join(set(re.sub(r"\d+", "0", joined).splitlines()))
        stems = {PurePosixPath(file).stem for file in self.aliases.files}
        in_ids = (stem in joined for stem in stems if len(stem) > 2 and not stem.isdigit())
        if self.task.ids_name_files or any(in_ids) or self.finder.is_in_code(forms):
            self.editor.note(f"{names[0]}, …", "numbers", place)
            return True
        self.editor.survey(names[:MOST_TERMS], place)
        return False

    def _factor(self, factor: Factor, kind: str) -> Factor:
        return Factor(factor.codes, tuple(self._distinct(factor.names, kind).values()))

    def _rater(self, rater: Rater) -> Rater:
        return Rater(
            self.names[rater.role].get(rater.name, rater.name),
            rater.role,
            rater.round and self.rounds.get(rater.round, rater.round),
            rater.run and self.runs[rater.run],
        )

    def _scheme(self, scheme: Scheme) -> Scheme:
        if self.editor:
            self.editor.inspect(scheme.choices, scheme.choices, "the label {}")
        definitions = {
            label: self._edited(text, f"definition of {label}")
            for label, text in scheme.definitions.items()
        }
        return replace(scheme, definitions=definitions)

    def _variable(self, variable: Variable) -> Variable:
        scheme = variable.scheme
        if variable.name in self.withheld_variables:
            shown = numbered(scheme.labels, "lemma {}") | {NO_LEMMA: NO_LEMMA}
            labels = tuple(shown[label] for label in scheme.labels)
            scheme = replace(scheme, labels=labels, definitions={})
        ids = (variable.items or self.study.items).ids
        replies = self._remarks(variable.invalid_replies, lambda at: f"reply to item {ids[at[1]]}")
        return replace(
            variable,
            name=self.variables[variable.name],
            ratings=replace(variable.ratings, scheme=self._scheme(scheme)),
            invalid_replies=replies,
            items=variable.items and self._items(variable.items),
        )

    def _model(self, model: Model) -> Model:
        ids = self.study.items.ids
        return replace(
            model,
            name=self.names["model"][model.name],
            about=self._about(model.about, f"{model.name}’s about"),
            prompt=model.prompt and self._edited(model.prompt, f"{model.name}’s prompt"),
            notes=self._remarks(model.notes, lambda at: f"{model.name}’s note on item {ids[at]}"),
        )

    def _prose(self, page: Prose) -> Prose:
        names = self.aliases.prose_files
        self._note(page.name, names.get(page.name, page.name), "files")
        for link in page.attachments:
            self._note(link, None, page.name, "file")
        return replace(
            page,
            name=names.get(page.name, page.name),
            markdown=self._markdown(page),
            attachments={names.get(link, link): data for link, data in page.attachments.items()},
        )

    def _markdown(self, page: Prose) -> str:
        edited = partial(self._edited, place=page.name)
        if not (page.is_template and self.anonymous):
            return edited(page.markdown)
        coders, models = self.names["coder"], self.names["model"]
        renamed = {"coder": coders, "coders": coders, "model": models, "versus": models}
        renamed |= {"round": self.rounds, "run": self.runs, "variable": self.variables}
        renamed |= dict.fromkeys(("split", "subset"), self.terms)
        return anonymised(page.markdown, renamed, edited)

    def _source(self, source: SourceAccount) -> SourceAccount:
        """A checksum would find the file, and so its authors, in any public repository."""
        # A role may end in a variable's name, in brackets.
        columns = [
            (name, re.sub(r"\(.*", lambda found: self._replaced(found[0]), role))
            for name, role in source.columns
        ]
        return replace(
            source,
            file=self.aliases.files.get(source.file, source.file),
            sheet=source.sheet and self.aliases.sheets.get(source.sheet, source.sheet),
            first_rows=(),
            checksum=WITHHELD if self.anonymous else source.checksum,
            columns=tuple(
                (self._column(place, name, role), role)
                for place, (name, role) in enumerate(columns, 1)
            ),
        )

    def _column(self, place: int, name: str, role: str) -> str:
        """Only a rater's column keeps a name: any other's may be a person's, or an item's text."""
        kind = role.partition(" ")[0]
        if kind in self.names and not self.anonymous:
            return name
        return self.names.get(kind, {}).get(name) or (str(place) if role == "ignored" else role)

    def _notice(self, notice: Notice) -> Notice:
        file, sheet = (notice.file, notice.sheet) if isinstance(notice, InFile) else (None, None)
        variable = getattr(notice, "variable", None) or notice.where.get("variable")
        return notice.rewritten(self._showing(file, sheet, variable))

    def _showing(self, file: str | None, sheet: str | None, variable: str | None = None) -> Shown:
        """What may be shown of each kind of text, in something about this table or variable."""
        sources = [s for s in self.study.sources if (s.file, s.sheet) == (file, sheet)]
        places = {c[0]: str(n) for s in sources for n, c in enumerate(s.columns, 1)}
        aliases = self.aliases

        def shown(mark: Mark, text: str) -> str | None:
            match mark:
                case "file":
                    return aliases.files.get(text) if self.anonymous else text
                case "sheet":
                    return aliases.sheets.get(text) if self.anonymous else text
                case "coder":
                    return aliases.coders.get(text, "a coder") if self.anonymous else text
                case "column":
                    return places.get(text, WITHHELD)
                case "item id":
                    return None
                case "text":
                    return None if self.withhold else self._replaced(text)
                case "label":
                    return WITHHELD if variable in self.withheld_variables else text
                case "name":
                    return self.terms.get(text) or self._replaced(text)
                case "term":
                    return text

        return shown


def _counting(size: int) -> Texts:
    return np.arange(1, size + 1).astype(str).astype(object)
