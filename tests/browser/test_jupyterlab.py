"""The notebooks in a real JupyterLab."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
import venv
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect
from support import HTML, ROOT, require_book

from riskmath import widgets

from .pages import SLOW


@contextmanager
def lab(browser, python, notebook):
    """The notebook in a JupyterLab of its own, on a free local port."""
    state = notebook.with_name("state")
    folders = "RUNTIME_DIR", "CONFIG_DIR", "DATA_DIR"
    environment = os.environ | {f"JUPYTER_{name}": str(state) for name in folders}
    environment["JUPYTERLAB_WORKSPACES_DIR"] = str(state)
    environment["PATH"] = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
    token = secrets.token_hex()
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        f"--IdentityProvider.token={token}",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command = [python, "-m", "jupyterlab", *options]
    server = subprocess.Popen(command, cwd=notebook.parent, env=environment)
    try:
        record, deadline = state / f"jpserver-{server.pid}.json", time.monotonic() + 90
        while not (record.exists() and record.read_bytes().endswith(b"}")):
            assert server.poll() is None
            assert time.monotonic() < deadline, "JupyterLab did not start"
            time.sleep(0.2)
        address = json.loads(record.read_bytes())["url"]
        # Tall enough for every cell: JupyterLab draws only those in view.
        with browser.new_context(viewport={"width": 1280, "height": 16_000}) as context:
            page = context.new_page()
            page.set_default_timeout(SLOW)
            page.goto(f"{address}lab/tree/{notebook.name}?token={token}")
            yield page
    finally:
        server.terminate()
        server.wait(30)


def run_all(page):
    page.get_by_text("| Idle").wait_for()
    page.locator(".jp-Notebook h1").first.wait_for()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()


def test_a_real_slider_moves(browser, tmp_path):
    require_book()
    shutil.copytree(HTML.parent / "notebooks", tmp_path, dirs_exist_ok=True)
    with lab(browser, Path(sys.executable), tmp_path / "index.ipynb") as page:
        run_all(page)
        picture = page.locator("img.widget-image")
        before = picture.get_attribute("src")
        page.locator(".noUi-handle").first.press("ArrowRight")
        readout = widgets.figure("blitz/stages").chart(attackers=14).readout
        expect(page.locator(".widget-html-content")).to_have_text(readout, timeout=30_000)
        expect(picture).not_to_have_attribute("src", before)


def test_a_downloads_first_run_shows_every_figure_and_says_how_to_get_sliders(
    browser, tmp_path, monkeypatch
):
    """In a JupyterLab that has nothing else installed."""
    require_book()
    monkeypatch.setenv("PIP_CONSTRAINT", str(ROOT / "requirements.txt"))
    monkeypatch.setenv("PIP_NO_COMPILE", "0")  # for pip, this means not to compile
    venv.create(tmp_path / "env", with_pip=True)
    python = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    subprocess.run([python, "-m", "pip", "install", "--quiet", "jupyterlab"], check=True)
    (wheel,) = HTML.glob("*.whl")
    shutil.copy(wheel, tmp_path)
    notebook = nbformat.read(HTML / "_sources/book/battle.ipynb", 4)
    # With an address set, the cell names a site that only exists once this build is published.
    notebook.cells[0].source = re.sub(r"(git\+)?https?://\S+", wheel.name, notebook.cells[0].source)
    nbformat.write(notebook, tmp_path / "battle.ipynb")
    figures = str(notebook).count("**Figure ")

    with lab(browser, python, tmp_path / "battle.ipynb") as page:
        run_all(page)
        pictures = page.locator(".jp-OutputArea .jp-RenderedHTML img")
        expect(pictures).to_have_count(figures, timeout=2 * SLOW)
        assert figures == 5
        assert all(pictures.evaluate_all("(all) => all.map((one) => one.naturalWidth)"))
        expect(page.get_by_text("For sliders, save and reload")).to_have_count(figures - 1)
        assert "VBox" not in page.locator(".jp-Notebook").inner_text()

        page.get_by_text("| Idle").wait_for()
        with page.expect_response(
            lambda reply: reply.request.method == "PUT" and "ipynb" in reply.url
        ):
            page.keyboard.press("Control+s")
        page.reload()
        expect(page.locator("img.widget-image")).to_have_count(figures, timeout=SLOW)
        expect(page.locator(".noUi-handle").first).to_be_visible()
