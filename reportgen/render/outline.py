"""The one walk over a study's sections, which the site, the appendix and the terminal share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from markupsafe import Markup

from reportgen.analysis.core.results import LayerResults, StudyResults
from reportgen.analysis.sections import SECTIONS
from reportgen.model.study import Study
from reportgen.render import downloads, peers
from reportgen.render.addresses import Addresses
from reportgen.render.document import blocks as b
from reportgen.render.document.composer import Composer
from reportgen.render.library import references
from reportgen.render.library.syllabus import lesson_for
from reportgen.render.page import Files, Page
from reportgen.render.wording import finding
from reportgen.render.working import WorkedIntervals, WorkedPage, worked_intervals, worked_pages

UNTITLED = "Annotation report"


def title_of(study: Study) -> str:
    return study.title or UNTITLED


@dataclass(frozen=True, eq=False)
class Topic:
    """A template, and the layers that it speaks of: a section, or a layer with a page of its own.

    The template's `macros` are named after the places in which the topic appears.
    """

    name: str
    title: str
    macros: Any
    layers: list[LayerResults]

    def macro(self, place: str) -> Callable[..., Markup] | None:
        return getattr(self.macros, place, None)


class Outline:
    """A study's topics, in order. It keeps what their pages offer for download."""

    def __init__(self, results: StudyResults) -> None:
        self.results, self.at = results, Addresses(results)
        self._files: Files = {}
        self.guidelines_page: str | None = None
        self.composer = Composer(
            outline=self,
            results=results,
            study=results.study,
            title=title_of(results.study),
            unit=results.task.noun(results.study),
            leading={
                (one.scope.variable, key, getattr(one.scope, key))
                for layer in results.layers
                for one in layer.leading
                for key in ("round", "split")
            },
            several=len(results.layers) > 1,
            confidence=f"{100 * results.study.settings.intervals.confidence:g}%",
            at=self.at,
            wording=self.wording,
            tables=_Late("sections", "tasks"),
            charts=_Late("charts"),
            downloads=downloads,
            references=references,
            lesson_for=lesson_for,
            script_for=partial(peers.script_for, results),
        )
        self.composer.environment.filters["finding"] = finding
        # Words that are spelt alike in a name are told apart here, whichever page comes first.
        for estimate in results.estimates:
            self.composer.name("", estimate.scope)

    def wording(self, found: LayerResults) -> Any:
        """The macros that say in a layer's own terms what differs from task to task."""
        return self._macros("tasks", found.layer.wording)

    @cached_property
    def topics(self) -> list[Topic]:
        """A layer with a page of its own follows the data, in place of the sections it covers."""
        layers, topics = self.results.layers, []
        for section in SECTIONS:
            if shown := [
                one
                for one in layers
                if section.name in one.findings
                and section.name not in getattr(self.wording(one), "covers", ())
            ]:
                macros = self._macros("sections", section.template or section.name)
                topics.append(Topic(section.name, section.title, macros, shown))
        topics[1:1] = (
            Topic(page.stem, page.title, self.wording(one), [one])
            for one in layers
            if (page := one.layer.page)
        )
        return topics

    @cached_property
    def worked_pages(self) -> list[WorkedPage]:
        return worked_pages(self.results, self.at)

    @cached_property
    def worked_intervals(self) -> WorkedIntervals:
        return worked_intervals(self.results, self.worked_pages)

    def about(self, found: LayerResults, place: str, *more: Any) -> list[Markup]:
        """What each topic says of one layer in one place."""
        macros = (topic.macro(place) for topic in self.topics if found in topic.layers)
        return [said for macro in macros if macro and (said := macro(found, *more)).strip()]

    def is_alone(self, found: LayerResults, section: str) -> bool:
        """Whether no other main layer has this section, so that it is no codebook's."""
        topic = next(one for one in self.topics if one.name == section)
        return [one for one in topic.layers if one in self.results.main] == [found]

    def blocks(self, place: str, level: int | None = None) -> b.Nodes:
        """What all topics say of the main layers in one place, under headings of this level.

        Of several layers, a topic's macro `PLACE_of_codebook` speaks first. `PLACE_title`
        replaces its title.
        """
        made: list[b.Node] = []
        for topic in self.topics:
            said = tuple(self._said(topic, place, level))
            if said and level:
                title = topic.macro(f"{place}_title")
                words = self.composer.line(title()) if title else (topic.title,)
                made.append(b.Heading(words, level))
            made += said
        return tuple(made)

    def points(self, place: str, caller: Callable[[], str]) -> str:
        """One list of the points that the topics and the caller make, each point once."""
        said = [one for found in self.results.layers for one in self.about(found, place)]
        lists = (node for one in (*said, caller()) for node in self.composer.parse(one))
        points = (point for one in lists if isinstance(one, b.Bullets) for point in one.children)
        return self.composer.printed(b.Bullets(tuple(dict.fromkeys(points))))

    def pages(self) -> Iterator[Page]:
        """Each topic's pages: one for the study, or one for each layer or each model."""
        for topic in self.topics:
            if whole := topic.macro("study_page"):
                context = {"heading": topic.title, "body": whole}
                yield Page((topic.title,), topic.name, "topic", context)
            for one in topic.layers:
                yield from self._pages_of(one, topic)

    def offer(self, name: str, content: str | bytes) -> str:
        """Keep a file for the site, and give its address."""
        self._files[name] = content
        return name

    def offered(self) -> Files:
        """Hands over the files that were offered since it was last asked."""
        files, self._files = self._files, {}
        return files

    def _pages_of(self, found: LayerResults, topic: Topic) -> Iterator[Page]:
        named = len(self.results.layers) > 1 and not found.layer.page
        suffix = f": {found.name}" * (named and not self.at.gathered_on(found.name))
        folder = found.layer.folder
        trail = (folder, found.name) if folder else (topic.title, *[found.name] * named)

        def page(trail: tuple[str, ...], stem: str, title: str, body: Any) -> Page:
            return Page(trail, stem, "topic", {"heading": title + suffix, "body": body}, found.name)

        if macro := topic.macro("page"):
            stem, last = self.at.stem(topic.name, found.name), [topic.title] * bool(folder)
            yield page((*trail, *last), stem, topic.title, partial(macro, found))
        for model in self.results.study.models:
            if (macro := topic.macro("model_page")) and found.evaluations_of(model.name):
                stem = self.at.stem("model", found.name, model.name)
                yield page((*trail, model.name), stem, model.name, partial(macro, found, model))

    def _said(self, topic: Topic, place: str, level: int | None) -> Iterator[b.Node]:
        layers = [one for one in topic.layers if one in self.results.main]
        if len(layers) > 1 and (of_codebook := topic.macro(f"{place}_of_codebook")):
            yield from beneath(self.composer.parse(of_codebook(layers)), level)
        if not (macro := topic.macro(place)):
            return
        for one in layers:
            said = self.composer.parse(macro(one))
            if said and level and len(self.results.main) > 1 and not one.layer.page:
                yield b.Heading((one.name,), level + 1)
                yield from beneath(said, level + 1)
            else:
                yield from beneath(said, level)

    def _macros(self, folder: str, template: str | Path) -> Any:
        environment = self.composer.environment
        if isinstance(template, Path):
            return environment.from_string(template.read_text(encoding="utf-8")).module
        return environment.get_template(f"{folder}/{template}.j2").module


def beneath(blocks: b.Nodes, level: int | None) -> b.Nodes:
    """With their headings, which a template writes for a page of its own, below this level."""
    shift = (level or 1) - 1
    return tuple(
        replace(one, level=one.level + shift) if isinstance(one, b.Heading) else one
        for one in blocks
    )


class _Late:
    """The names and modules in some folders of `render`, imported when a template first uses them.

    Altair is slow to load, and a new module needs no listing.
    """

    def __init__(self, *folders: str) -> None:
        self._folders = folders

    def __getattr__(self, name: str) -> Any:
        for folder in (f"reportgen.render.{folder}" for folder in self._folders):
            if hasattr(package := import_module(folder), name):
                return getattr(package, name)
            if find_spec(f"{folder}.{name}"):
                return import_module(f"{folder}.{name}")
        raise AttributeError(name)
