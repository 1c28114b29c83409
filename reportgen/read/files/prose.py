"""The authors' own writing: guidelines, pages and prompts."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from reportgen.model.study import Prose
from reportgen.read.files import limits
from reportgen.read.files.place import Place, quoted
from reportgen.read.files.text import decode, is_file, read_bytes, shown_name

_CODE = re.compile(r"^ *(`{3,}|~{3,}).*?^ *\1|`[^`\n]+`|<!--.*?-->", re.DOTALL | re.MULTILINE)
_LINK = re.compile(
    r"\]\(\s*(?:<([^>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))"
    r"|^ {0,3}\[(?!\^)[^\]\n]+\]:\s*<?([^\s>]+)>?(?:\s+[\"'(].*)?$"
    r"|<(?:img|a)\s[^<>]*?(?:src|href)=[\"']([^\"']+)",
    re.MULTILINE,
)
_FILE_NAME = re.compile(r"\S+\.(txt|md|markdown|j2|jinja2?|prompt|json|ya?ml)", re.IGNORECASE)


def read_prose(typed: str, folder: Path) -> Prose:
    path, place = folder / typed, Place(shown_name(typed), unit="line")
    markdown = _read_text(path, place)
    attachments = {}
    for link, target in local_links(markdown, path):
        line = markdown.count("\n", 0, markdown.find(link)) + 1
        if not is_file(target) or not target.resolve().is_relative_to(folder.resolve()):
            raise place.error(
                f"it links to {quoted(link)}, which is no file within the study's folder. Put the "
                "file there, or correct the link.",
                line,
            )
        attachments[link] = read_bytes(target, Place(link), limits.PROSE_BYTES)
    return Prose(path.name, markdown, attachments)


def local_links(markdown: str, page: Path) -> Iterator[tuple[str, Path]]:
    """Each link by a relative path, as written, and the file that it means.

    Links to Markdown are left alone: they lead to other pages of the report.
    """
    for found in _LINK.finditer(_CODE.sub("", markdown)):
        link = next(filter(None, found.groups()))
        if re.match(r"[A-Za-z][\w+.-]*:|/", link):
            continue
        path = unquote(urlsplit(link).path)
        if path and not path.lower().endswith(".md"):
            yield link, page.parent / path


def names_a_file(text: str, folder: Path) -> bool:
    """Whether a setting that may be a path or the text itself is a path."""
    return bool(_FILE_NAME.fullmatch(text)) or ("\n" not in text and is_file(folder / text))


def read_prompt(typed: str, folder: Path) -> str:
    if not names_a_file(typed, folder):
        return typed
    return _read_text(folder / typed, Place(shown_name(typed)))


def read_guidelines(typed: str, folder: Path) -> Prose:
    if names_a_file(typed, folder) or " " not in typed:
        return read_prose(typed, folder)
    return Prose("guidelines.md", typed)


def _read_text(path: Path, place: Place) -> str:
    if path.suffix.lower() in (".pdf", ".doc", ".docx", ".odt"):
        raise place.error("only Markdown or plain text can be shown. Link to this file from one.")
    return decode(read_bytes(path, place, limits.PROSE_BYTES), place)
