"""Says what each cell runs in the page, and marks the place for its button."""

import json
import re
import subprocess
import sys
from functools import cache
from typing import TypedDict

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

from . import figure_sources
from .packages import ROOT

_ABSENT = {"scipy": "SciPy", "matplotlib": "matplotlib"}


class Cell(TypedDict):
    """`BuiltCell` in `globals.d.ts`, but for its names."""

    code: str
    isFigure: bool
    needs: str


def cells(app: Sphinx, page: str) -> dict[int, Cell]:
    """A chapter's code cells, by their place among all its cells."""
    found = {}
    needs = ""
    for place, cell in enumerate(nbformat.read(app.env.doc2path(page), 4).cells):
        if cell.cell_type == "code":
            found[place] = _cell(cell, needs)
            needs = found[place]["needs"]
    return found


def with_names(chapter: list[Cell]) -> list[dict[str, object]]:
    """Each with the names that it takes and gives. No other cell sees those of a figure."""
    sources = tuple("" if cell["isFigure"] else cell["code"] for cell in chapter)
    return [{**cell, "names": names} for cell, names in zip(chapter, _survey(sources), strict=True)]


@cache
def _survey(sources: tuple[str, ...]) -> list[dict[str, list[str]]]:
    """In a process of its own, as the page's Python stands in for IPython."""
    command = [sys.executable, "-m", "web.cells.survey"]
    return json.loads(
        subprocess.check_output(command, input=json.dumps(sources).encode(), cwd=ROOT)
    )


def _cell(cell: nbformat.NotebookNode, last_needs: str) -> Cell:
    figure = re.fullmatch(r'figure\("(\w+/\w+)"\)', cell.source)
    code = figure_sources.source(figure[1]) if figure else cell.source
    tags = cell.metadata.get("tags", [])
    needs = (
        name
        for module, name in _ABSENT.items()
        if f"needs-{module}" in tags or re.search(rf"(?m)^\s*(?:from|import) {module}\b", code)
    )
    # Any other cell without visible code only shows what the last one made.
    inherited = last_needs if "remove-input" in tags and not figure else ""
    return Cell(code=code, isFigure=bool(figure), needs=next(needs, inherited))


class Offers(SphinxPostTransform):
    """Under code or a figure, a place for its button, or why it has none."""

    default_priority = 190
    formats = ("html",)

    def run(self) -> None:
        boxes = _parts(self.document, "cell_code")
        code = cells(self.app, self.env.docname) if boxes else {}
        for box in boxes:
            cell = code[box["cell_index"]]
            index = [*code].index(box["cell_index"])
            box["classes"].append(f"rm-cell-{index}")
            inputs = _parts(box, "cell_code_source")
            if inputs:
                inputs[0] += _html(_offer(cell, "cell"))
            elif box.next_node(nodes.figure):
                offer = _offer(cell, "figure")
                box += _html(f'<div class="cell_input rm-figure-code">{offer}</div>')


def _offer(cell: Cell, kind: str) -> str:
    package = cell["needs"]
    if package:
        text = f"This {kind} needs {package}, so it runs only in the download."
        return f'<div class="rm-offer">{text}</div>'
    return f'<div class="rm-offer" data-{kind}></div>'


def _parts(node: nodes.Element, kind: str) -> list[nodes.container]:
    return [p for p in node.findall(nodes.container) if p.get("nb_element") == kind]


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")
