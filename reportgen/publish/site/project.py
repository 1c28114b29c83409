"""A report as a MkDocs project, and that project built."""

import importlib.util
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import yaml

from reportgen import progress
from reportgen.publish.site.folder import rebuilding
from reportgen.render.page import Report
from reportgen.resources import TEMPLATES

MATH_FONT = "STIXTwoMath-Regular.ttf"


def assets() -> dict[str, bytes]:
    """The style sheet, scripts and math font that every report's pages need, by path."""
    package = importlib.util.find_spec("ziamath")
    assert package and package.origin
    sources = [
        *sorted((TEMPLATES / "assets").iterdir()),
        Path(package.origin).parent / "fonts" / MATH_FONT,
    ]
    return {f"assets/{source.name}": source.read_bytes() for source in sources}


def write_site(report: Report, folder: Path) -> None:
    """Write `mkdocs.yml`, the Markdown in `site_src` and the HTML in `site`."""
    particular = yaml.safe_dump(
        {"site_name": report.title, "nav": report.navigation}, allow_unicode=True, sort_keys=False
    )
    theme = {f".theme/{path.name}": path.read_bytes() for path in (TEMPLATES / "theme").iterdir()}
    settings = (TEMPLATES / "mkdocs.yml").read_text(encoding="utf-8")
    with rebuilding(folder) as draft:
        (draft / "mkdocs.yml").write_text(f"{settings}\n{particular}", encoding="utf-8")
        for name, content in {**report.files, **assets(), **theme}.items():
            path = draft / "site_src" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        progress.report("Building the site")
        with _mkdocs_contained():
            _run_mkdocs(draft)
        _drop_unused(draft / "site")


@contextmanager
def _mkdocs_contained() -> Iterator[None]:
    """Quieten MkDocs, then undo that and what its theme adds to the environment."""
    logger, variables = logging.getLogger("mkdocs"), set(os.environ)
    level, handlers = logger.level, logger.handlers[:]
    logger.setLevel(logging.WARNING)
    try:
        yield
    finally:
        logger.setLevel(level)
        logger.handlers = handlers
        for name in set(os.environ) - variables:
            del os.environ[name]


def _run_mkdocs(project: Path) -> None:
    from mkdocs.commands.build import build
    from mkdocs.config import load_config

    from reportgen.publish.site.shortcut import Shortcut

    config = load_config(str(project / "mkdocs.yml"))
    config.plugins["shortcut"] = Shortcut()
    config.plugins.on_startup(command="build", dirty=False)
    try:
        build(config)
    finally:
        config.plugins.on_shutdown()


def _drop_unused(site: Path) -> None:
    """Source maps and other languages' stemmers are over half of a small site."""
    shutil.rmtree(site / "assets/javascripts/lunr", ignore_errors=True)
    for folder in ("javascripts", "stylesheets"):
        for source_map in (site / "assets" / folder).rglob("*.map"):
            source_map.unlink()
