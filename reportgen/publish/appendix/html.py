"""The appendix as one HTML file, with no script and nothing to fetch."""

from base64 import b64encode

from markupsafe import Markup

from reportgen.publish.site.project import MATH_FONT, assets
from reportgen.render.appendix import Appendix
from reportgen.render.wording import environment
from reportgen.render.writers.html import HtmlWriter
from reportgen.resources import TEMPLATES


def as_html(appendix: Appendix) -> bytes:
    body = HtmlWriter().write(appendix.blocks)
    font = b64encode(assets()[f"assets/{MATH_FONT}"]).decode() if "<math" in body else ""
    made = environment("html", autoescape=True)
    page = made.get_template("appendix/page.html.j2").render(
        appendix=appendix,
        body=Markup(body),
        style=Markup((TEMPLATES / "appendix/page.css").read_text(encoding="utf-8")),
        font=Markup(font),
    )
    return page.encode()
