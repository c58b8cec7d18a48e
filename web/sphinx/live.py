"""Makes the site a live notebook: copies Python, and adds a page's scripts."""

import json
import shutil
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from . import offers, python
from .packages import npm

FOLDER = "_static/live"
ALWAYS_LOADED = "worker.js", *python.AT_THE_START.values()
_BUNDLES = "web/cells/notebook.js", "web/civ3/assault.js", "web/turn/turn.js"


def setup(app: Sphinx) -> None:
    app.add_post_transform(offers.Offers)
    app.connect("builder-inited", _copy)
    app.connect("html-page-context", _add_scripts, priority=800)


def _add_scripts(app: Sphinx, page: str, _template: str, context: dict[str, Any], _: Any) -> None:
    if "rm-offer" in context.get("body", ""):
        add_python(app, context, offers.with_names([*offers.cells(app, page).values()]))
        for script in "edits.js", "download.js", "live.js":
            app.add_js_file(script, loading_method="defer")


def add_python(app: Sphinx, context: dict[str, Any], cells: list[dict[str, object]]) -> None:
    """Tell the page where Python is, and the code of its cells."""
    live = {
        "folder": context["pathto"](FOLDER, 1) + "/",
        "manifest": _manifest(Path(app.outdir) / FOLDER),
        "cells": cells,
    }
    data = json.dumps(live).replace("<", "\\u003c")  # code must not end the script
    app.add_js_file(None, body=f"const LIVE = {data};")


def integrity(file: Path) -> str:
    """Its digest, in the form that a request takes."""
    return f"sha256-{b64encode(sha256(file.read_bytes()).digest()).decode()}"


@cache
def _manifest(folder: Path) -> dict[str, Any]:
    def entry(file: Path) -> dict[str, Any]:
        path = f"{FOLDER}/{file.name}"
        return {"path": path, "bytes": file.stat().st_size, "digest": integrity(file)}

    return {
        "atTheStart": {name: entry(folder / file) for name, file in python.AT_THE_START.items()},
        "onDemand": {f.name.partition("-")[0]: entry(f) for f in sorted(folder.glob("*.whl"))},
    }


def _copy(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    folder = Path(app.outdir) / FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    python.write(folder)
    bundle = "run", "--silent", "bundle", "--", "--entry-names=[name]", f"--outdir={folder}"
    npm(*bundle, *_BUNDLES)
    npm(*bundle, "web/python/worker.js", "--format=esm", "--external:node:*", "--external:ws")
