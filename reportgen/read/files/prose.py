"""The authors' own writing: guidelines, pages and prompts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from reportgen.model.study import Prose
from reportgen.read.files import limits
from reportgen.read.files.place import Place, quoted
from reportgen.read.files.text import decode, is_file, read_bytes, shown_name

# MkDocs takes ![](my plot.png) for an image, and the parser for text.
_SPACED_FILE_NAME = re.compile(r"\]\(([^() ]+ [^()]*\.\w+)\)")
_FILE_NAME = re.compile(r"\S+\.(txt|md|markdown|j2|jinja2?|prompt|json|ya?ml)", re.IGNORECASE)


def read_prose(typed: str, folder: Path, *, may_be_template: bool = True) -> Prose:
    path, place = folder / typed, Place(shown_name(typed), unit="line")
    markdown = read_text(path, place)
    attachments = {}
    for link, target in _local_links(markdown, path):
        line = markdown.count("\n", 0, markdown.find(link)) + 1
        if not is_file(target) or not target.resolve().is_relative_to(folder.resolve()):
            raise place.error(
                f"it links to {quoted(link)}, which is no file within the study's folder. Put the "
                "file there, or correct the link.",
                line,
            )
        attachments[link] = read_bytes(target, Place(link), limits.PROSE_BYTES)
    page = Prose(path.name, markdown, attachments)
    if not may_be_template:
        return replace(page, name=page.published_name)
    if page.is_template:
        _check_template(markdown, place)
    return page


def _check_template(template: str, place: Place) -> None:
    from jinja2 import Environment, TemplateSyntaxError

    try:
        Environment().parse(template)
    except TemplateSyntaxError as error:
        said = str(error.message).removesuffix(".")
        raise place.error(
            f"this template cannot be read: {said}. Put braces that are meant as text between "
            "{% raw %} and {% endraw %}.",
            error.lineno,
        ) from None
    except RecursionError:
        raise place.error("this template is nested too deeply.") from None


def linked_files(page: Path) -> list[Path]:
    """The files that a page links, whether they exist or not."""
    return [target for _, target in _local_links(read_text(page, Place(page.name)), page)]


def _local_links(markdown: str, page: Path) -> Iterator[tuple[str, Path]]:
    """Each link by a relative path, as written, and the file that it means.

    Links to Markdown are left alone: they lead to other pages of the report.
    """
    for link in _links(markdown):
        path = "" if re.match(r"[A-Za-z][\w+.-]*:|/", link) else unquote(urlsplit(link).path)
        if path and not path.lower().endswith((".md", ".md.j2")) and "{{" not in path:
            yield link, page.parent / path


def _links(markdown: str) -> list[str]:
    """Where the links and images of a page lead, outside code and comments."""
    from markdown_it import MarkdownIt

    # For MkDocs, indented text may be an admonition, and a block of HTML may hold Markdown.
    parser = MarkdownIt().disable("code")
    parser.normalizeLink = str  # type: ignore[method-assign, assignment]
    finder, references = _LinkFinder(), dict[str, object]()
    # A footnote looks like the definition of a link.
    for block in parser.parse(markdown.replace("[^", "\\[^"), references):
        if block.type in ("inline", "html_block"):
            finder.feed(parser.renderInline(block.content, references))
        for text in (token.content for token in block.children or () if token.type == "text"):
            finder.links += _SPACED_FILE_NAME.findall(text)
    return finder.links


class _LinkFinder(HTMLParser):
    """Collects the addresses of links and images in HTML."""

    def __init__(self) -> None:
        super().__init__()
        self.links: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("a", "img"):
            self.links += [value for name, value in attrs if value and name in ("href", "src")]


def names_a_file(text: str, folder: Path) -> bool:
    """Whether a setting that may be a path or the text itself is a path."""
    return bool(_FILE_NAME.fullmatch(text)) or ("\n" not in text and is_file(folder / text))


def read_guidelines(typed: str, folder: Path) -> Prose:
    if names_a_file(typed, folder) or " " not in typed:
        return read_prose(typed, folder, may_be_template=False)
    return Prose("guidelines.md", typed)


def read_text(path: Path, place: Place) -> str:
    if path.suffix.lower() in (".pdf", ".doc", ".docx", ".odt"):
        raise place.error("only Markdown or plain text can be shown. Link to this file from one.")
    return decode(read_bytes(path, place, limits.PROSE_BYTES), place)
