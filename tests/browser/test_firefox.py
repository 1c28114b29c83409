"""Formulas and the offline search in Firefox, which sets MathML and guards files in its own way."""

import json
import os
import re
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

pytestmark = pytest.mark.slow
OFFLINE = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'


class Firefox:
    """One tab, driven by WebDriver BiDi. That is part of Firefox, so no driver has to match it."""

    def __init__(self, socket):
        self.socket = socket
        self.ask("session.new", capabilities={})
        self.tab = self.ask("browsingContext.create", type="tab")["context"]
        size = {"width": 1280, "height": 900}
        self.ask("browsingContext.setViewport", context=self.tab, viewport=size)

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def visit(self, address):
        self.ask("browsingContext.navigate", context=self.tab, url=address, wait="complete")

    def run(self, script):
        call = f"(async () => {{{script}}})().then((value) => JSON.stringify(value ?? null))"
        target = {"context": self.tab}
        done = self.ask("script.evaluate", expression=call, target=target, awaitPromise=True)
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def type(self, text):
        keys = [{"type": move, "value": key} for key in text for move in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": keys}
        self.ask("input.performActions", context=self.tab, actions=[keyboard])


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no Firefox on PATH; install it, or set FIREFOX to its path")
    profile = tmp_path_factory.mktemp("firefox")
    (profile / "user.js").write_text(OFFLINE)
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    environment = {**os.environ, "HOME": str(profile)}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = (re.search(r"listening on (ws://\S+)", line) for line in process.stderr)
            with connect(f"{next(filter(None, said))[1]}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


MEASURE = """
await document.fonts.ready;
const box = (element) => element.getBoundingClientRect();
const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => box(e).height);
const fractions = shown("mfrac").map((fraction) => [...fraction.children].map(box));
return {
  fractions: fractions.length,
  unstacked: fractions.filter(([over, under]) => over.bottom > under.top + 1).length,
  cut: shown(".equation").filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.textContent),
  font: [...document.fonts].filter((font) => font.status === "loaded").map((font) => font.family),
};
"""
FIRST_RESULT = """
for (;;) {
  const link = document.querySelector(".md-search-result__link");
  if (link) return link.href;
  await new Promise((resolve) => setTimeout(resolve, 100));
}
"""


@pytest.mark.parametrize("name", ["worked-kappa.html", "worked-alpha.html", "lesson-alpha.html"])
def test_formulas_are_set_as_mathematics(firefox, example_site, name):
    firefox.visit((example_site("fifty-sentences") / name).as_uri())
    found = firefox.run(MEASURE)
    assert found.pop("fractions") > 2
    assert "Report Math" in str(found.pop("font"))
    assert found == {"unstacked": 0, "cut": []}


def test_search_works_from_a_file(firefox, example_site):
    firefox.visit((example_site("fifty-sentences") / "index.html").as_uri())
    firefox.run('document.querySelector(".md-search__input").focus()')
    firefox.type("coincidence")
    firefox.visit(firefox.run(FIRST_RESULT))
    assert "oincidence" in firefox.run('return document.querySelector("article").innerText')
