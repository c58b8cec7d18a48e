"""Makes results citable: a control on each statement, and an index of them all."""

import json
from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_refnode

from . import settings
from .numbering import Numbered, numbered, statements, title

# The answers to the three questions, which are cited as results of their own.
_FORMULAS = {
    "eq-closed-form": "The closed form for classic rules",
    "eq-transition": "The transition matrix",
    "eq-blitz": "The win chance under Balanced Blitz",
}


class ResultsIndex(nodes.General, nodes.Element):
    """Stands for the index until every chapter has been read."""


class ResultsDirective(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [ResultsIndex(page=self.env.docname)]


def setup(app: Sphinx) -> None:
    app.add_directive("results", ResultsDirective)
    app.add_post_transform(FillIndex)
    app.connect("doctree-resolved", _add_cite_controls)
    app.connect("html-page-context", _add_bibtex)


def _add_cite_controls(app: Sphinx, tree: nodes.document, page: str) -> None:
    """Without JavaScript, the control is the permalink itself."""
    if app.builder.format != "html":
        return
    for result in _results(tree):
        _, anchor, name = _numbered(app.env, result)
        control = (
            f'<a class="headerlink" href="#{anchor}" data-cite="{name}" '
            f'data-permalink="{escape(settings.published(page, anchor))}" '
            f'aria-label="Cite {name}">cite</a>'
        )
        if result["label"] in _FORMULAS:
            heading = f'<div class="rm-formula-title">{_title(result)}{control}</div>'
            result.parent.insert(result.parent.index(result), nodes.raw("", heading, format="html"))
        else:
            result[0] += nodes.raw("", control, format="html")


def _results(tree: nodes.document) -> list[nodes.Element]:
    formulas = [node for node in tree.findall(nodes.math_block) if node.get("label") in _FORMULAS]
    wanted = {*map(id, formulas + statements(tree))}
    return [*tree.findall(lambda node: id(node) in wanted)]


def _numbered(env: BuildEnvironment, result: nodes.Element) -> Numbered:
    found = numbered(env, result["label"])
    return found._replace(name=f"Equation {found.name}") if result["label"] in _FORMULAS else found


def _title(result: nodes.Element) -> str:
    return _FORMULAS.get(result["label"]) or title(result)


def _add_bibtex(app: Sphinx, _page: str, _template: str, context: dict[str, Any], _: Any) -> None:
    if "data-cite=" in context.get("body", ""):
        entry = json.dumps(settings.bibtex(app.config))
        app.add_js_file(None, body=f"const BIBTEX = {entry};")
        app.add_js_file("cite.js", loading_method="defer")


class FillIndex(SphinxPostTransform):
    default_priority = 5

    def run(self) -> None:
        for index in list(self.document.findall(ResultsIndex)):
            parts: list[nodes.Node] = []
            for page in self.env.collect_relations():
                found = _results(self.env.get_doctree(page))
                if found:
                    entries = [self._entry(index["page"], result) for result in found]
                    parts.append(nodes.rubric(text=self.env.titles[page].astext()))
                    parts.append(nodes.bullet_list("", *entries, classes=["rm-index"]))
            index.replace_self(parts)

    def _entry(self, here: str, statement: nodes.Element) -> nodes.list_item:
        page, anchor, name = _numbered(self.env, statement)
        permalink = nodes.literal(text=f"{page.rpartition('/')[2]}.html#{anchor}")
        link, address = (
            make_refnode(self.app.builder, here, page, anchor, text)
            for text in (nodes.Text(name), permalink)
        )
        if self.app.builder.format == "latex":
            target = f"{page}:{anchor}"
            if statement["label"] in _FORMULAS:  # LaTeX labels an equation in its own way
                target = f"equation:{page}:{statement['label']}"
                link = nodes.raw("", rf"\hyperref[{target}]{{{name}}}", format="latex")
            address = nodes.raw("", rf"\dotfill\pageref{{{target}}}", format="latex")
        words = nodes.Text(f". {_title(statement)} ")
        return nodes.list_item("", nodes.paragraph("", "", link, words, address))
