"""The source that the page offers for a figure. The browser's tests run every one."""

import ast
import subprocess
import sys

import pytest

from riskmath import widgets
from web.sphinx import figure_sources


def test_a_source_has_what_it_names_and_no_more(tmp_path):
    for name in widgets.figure_names():
        source = figure_sources.source(name)
        (tmp_path / f"{name.replace('/', '-')}.py").write_text(source, encoding="utf-8")
        parts = list(ast.walk(ast.parse(source)))
        used = {p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Load)}
        assert {p.name for p in ast.parse(source).body if isinstance(p, ast.FunctionDef)} <= used
        assert source.endswith(f"\n{name.partition('/')[2]}")
        assert not any(text in source for text in ("from .", "riskmath_book", "riskmath._"))
    # Undefined names, unused imports and redefinitions.
    check = [sys.executable, "-m", "ruff", "check", "--isolated", "--select", "F", tmp_path]
    subprocess.run(check, check=True)


def test_a_name_with_two_meanings_stops_the_build(tmp_path, monkeypatch):
    (tmp_path / "_both.py").write_text("N = 1\ndef f():\n    return N\n", encoding="utf-8")
    (tmp_path / "clash.py").write_text(
        "from ._both import f\nN = 2\ndef g():\n    return f() + N", encoding="utf-8"
    )
    monkeypatch.setattr(figure_sources, "_FOLDER", tmp_path)
    with pytest.raises(ValueError, match="N means two things"):
        figure_sources.source("clash/g")
