"""The appendix as one HTML file, with no script and nothing to fetch."""

from __future__ import annotations

import re
from base64 import b64encode

from markupsafe import Markup

from reportgen.publish.site.project import MATH_FONT, assets
from reportgen.render.appendix import Appendix
from reportgen.render.wording import environment
from reportgen.resources import TEMPLATES


def as_html(appendix: Appendix) -> bytes:
    def drawn(image: re.Match[str]) -> str:
        svg = appendix.figures[image[1]].svg
        return svg.replace("<svg ", f'<svg role="img" aria-label="{image[2]}" ', 1)

    body = re.sub(r'<img src="([^"]+)" alt="([^"]*)">', drawn, appendix.body)
    font = b64encode(assets()[f"assets/{MATH_FONT}"]).decode() if "<math" in body else ""
    made = environment(markup=False)
    made.autoescape = True
    page = made.get_template("appendix/page.html.j2").render(
        appendix=appendix,
        body=Markup(body),
        style=Markup((TEMPLATES / "appendix/page.css").read_text(encoding="utf-8")),
        font=Markup(font),
    )
    return page.encode()
