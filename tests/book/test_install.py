"""The package as a user gets it: installed in a clean environment, outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import venv

import nbformat
import pytest
from support import CHAPTERS, HTML, ROOT, require, require_book

import riskmath as rm

pytestmark = pytest.mark.xdist_group("install")  # they share one environment
INSTALL = "pip", "install", "--quiet", "--no-compile", "-c", "pins.txt"
COLAB_WIDGETS = "7.7.1"
MOVE_EVERY_CONTROL = """
from riskmath import widgets

figure = widgets.figure("battle/endings")
*fields, readout, image = figure.widget().children
assert [field.index for field in fields] == [control.start for control in figure.controls.values()]
for field in fields:
    before = readout.value, image.value
    field.set_state({"index": field.index + 1})  # what the notebook's front end sends
    assert readout.value != before[0] and image.value != before[1], field
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a program of an environment with only the wheel, its `html` extra and old widgets."""
    folder = tmp_path_factory.mktemp("install")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder],
        cwd=ROOT,
        check=True,
    )
    venv.create(folder / "env", with_pip=True)
    scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["PATH"] = f"{scripts}{os.pathsep}{os.environ['PATH']}"

    def command(program, *arguments):
        line = [scripts / program, *arguments]
        return subprocess.check_output(line, cwd=folder, env=environment, encoding="utf-8")

    pins = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    (folder / "pins.txt").write_text(
        "\n".join(pin for pin in pins if "widgets" not in pin), encoding="utf-8"
    )
    (wheel,) = folder.glob("*.whl")
    command(*INSTALL, f"{wheel}[html]", f"ipywidgets=={COLAB_WIDGETS}")
    return command


def test_the_wheel_runs_without_the_books_tools(run, tmp_path):
    assert run("riskmath", "battle", "10", "5") == f"{rm.battle(10, 5)}\n"
    assert run("python", "-m", "riskmath", "--version") == f"riskmath {rm.__version__}\n"
    assert "sphinx" not in run("pip", "list").lower()
    assert "riskmath/py.typed" in run("pip", "show", "--files", "riskmath").replace(os.sep, "/")
    page = tmp_path / "page.html"
    code = "import riskmath, sys; f = riskmath.widgets.figure('battle/table'); f.widget()"
    run("python", "-c", f"{code}; f.save(sys.argv[1])", page)
    assert "class RiskmathChart" in page.read_text(encoding="utf-8")


def test_an_explorer_responds_with_colabs_widgets(run):
    run("python", "-c", MOVE_EVERY_CONTROL)


def test_a_downloaded_chapter_installs_the_library_and_runs(run, tmp_path):
    """In a folder that holds only the two downloads, with the library not installed."""
    require_book()
    shutil.copy(HTML / "_sources" / "book" / "battle.ipynb", tmp_path)
    (wheel,) = HTML.glob("*.whl")
    shutil.copy(wheel, tmp_path)
    cells = nbformat.read(tmp_path / "battle.ipynb", 4).cells
    # With an address set, the cell names a site that only exists once this build is published.
    cells[0].source = re.sub(r"(git\+)?https?://\S+", wheel.name, cells[0].source)
    for cell in cells:
        cell.get("outputs", []).clear()
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "battle.ipynb")
    run(*INSTALL, "ipykernel", "nbclient")
    run("pip", "uninstall", "--quiet", "--yes", "riskmath")
    run("jupyter-execute", "--inplace", tmp_path / "battle.ipynb")
    ran = nbformat.read(tmp_path / "battle.ipynb", 4).cells
    outputs = str([cell.get("outputs") for cell in ran])
    assert f"{rm.win_probability(11, 5, stop_at=7):.2%}" in outputs
    assert f"Version: {rm.__version__}" in run("pip", "show", "riskmath")
    assert f"Version: {COLAB_WIDGETS}" in run("pip", "show", "ipywidgets")
    assert "application/vnd.jupyter.widget-view+json" in outputs


@pytest.mark.parametrize("name", CHAPTERS)
def test_every_downloaded_chapter_and_its_solutions_run_with_the_wheel_alone(run, tmp_path, name):
    require_book()
    cells = nbformat.read(HTML / "_sources" / "book" / f"{name}.ipynb", 4).cells[1:]
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    exercises = "\n".join(cell.source for cell in cells).partition("\n## Exercises\n")[2]
    solutions = re.findall(r"(?s)```python\n(.*?)```", exercises)
    assert bool(solutions) == (name not in ("index", "published"))
    (tmp_path / "chapter.py").write_text("\n".join([code, *solutions]), encoding="utf-8")
    run("python", tmp_path / "chapter.py")


def test_it_installs_from_a_git_url(run, tmp_path):
    """From a repository of its own: given a shallow clone, git 2.39 forks without end."""
    require(shutil.which("git"), "git was not found")
    repository, target = tmp_path / "repository", tmp_path / "target"
    shutil.copytree(ROOT / "src", repository / "src")
    for name in "pyproject.toml", "README.md", ".gitignore":
        shutil.copy(ROOT / name, repository)
    git = "git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"
    for step in ["init"], ["add", "."], ["commit", "--message", "The library"]:
        subprocess.run([*git, *step], cwd=repository, check=True, capture_output=True)
    run("pip", "install", "--quiet", "--no-deps", "--target", target, f"git+{repository.as_uri()}")
    assert (target / "riskmath" / "_figures" / "static" / "explorer.js").exists()
    assert (target / "riskmath_book" / "battle.py").exists()
