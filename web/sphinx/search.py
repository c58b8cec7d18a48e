"""The passages that the search page looks through.

Sphinx's own index splits 0.1 into two digits, and fetches its snippets from the
pages, which shows raw TeX and fails from file://.
"""

import json
import re
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

# `found.js` must count the same passages.
_PASSAGES = "h1, h2, h3, p:not(tr p), dt, tr, pre"
_NOT_TEXT = ".headerlink, .section-number, .rm-explorer, summary"
# Of those that have the name which is sought, the lowest comes first. Then comes a definition.
_STANDING = {"h1": 0, "dt": 0, "h2": 5, "h3": 5, "pre": 10}
_OTHER_TITLES = {"book/blitz": "Balanced Blitz"}


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _add_scripts)
    app.connect("build-finished", _write)


def _add_scripts(app: Sphinx, page: str, *_: Any) -> None:
    if page == "search":
        for script in "minisearch/dist/umd/index.js", "passages.js", "search.js":
            app.add_js_file(script, loading_method="defer", priority=600)


def _write(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    site = Path(app.outdir)
    passages = []
    for page in app.env.collect_relations():
        html = (site / f"{page}.html").read_text(encoding="utf-8")
        article = BeautifulSoup(html, "html.parser").select("article")[0]
        for part in article.select(_NOT_TEXT):
            part.extract()
        passages += [_passage(page, *each) for each in enumerate(article.select(_PASSAGES))]
    script = f"const PASSAGES = {json.dumps(passages, ensure_ascii=False)};"
    (site / "_static" / "passages.js").write_text(script, encoding="utf-8")


def _passage(page: str, number: int, part: Tag) -> dict[str, object]:
    """Its formulas keep the marks by which MathJax finds them."""
    sections = part.find_parents("section", id=True)
    headings = [section.find(["h1", "h2", "h3"]).get_text() for section in sections]
    place = part if part.get("id") else part.find_parent(id=True)
    entry = part.find_parent("dl", class_="py")
    if entry:  # in the Python reference
        place = entry.find("dt", id=True) or place
        headings.insert(0, place["id"])
    kind = "heading" if part.name.startswith("h") else "code" if part.name == "pre" else "text"
    text = " ".join(part.get_text().split())
    names = []
    if entry and part is place:
        names = [place["id"].removeprefix("riskmath.")]
    elif kind == "heading":
        names = (
            [text, _OTHER_TITLES[page]] if part.name == "h1" and page in _OTHER_TITLES else [text]
        )
    elif kind == "code":
        names = re.findall(r"(?m)^def (\w+)", part.get_text())
    elif page != "book/bibliography":  # a term is in italics where it is defined
        names = [
            term.get_text() for term in part.select("em, strong") if term.get_text() != "Proof."
        ]
    if part.name == "tr":
        text = " · ".join(cell.get_text().strip() for cell in part.select("th, td"))
    return {
        "address": f"{page}.html#{place['id']}",
        "place": " › ".join(reversed(headings)),
        "number": number,
        kind: text,
    } | ({"names": names, "standing": _STANDING.get(part.name, 8)} if names else {})
