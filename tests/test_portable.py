"""What would pass here and fail on Windows, whose default encoding is not UTF-8."""

import ast

from support import ROOT


def lacks_an_encoding(call):
    keywords = {keyword.arg for keyword in call.keywords}
    is_text = getattr(call.func, "attr", "") in ("read_text", "write_text")
    is_a_process = "subprocess" in ast.unparse(call.func)
    return (is_text or (is_a_process and "text" in keywords)) and "encoding" not in keywords


def test_text_is_read_and_written_with_an_encoding():
    folders = "benchmarks", "src", "tests", "web"
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    assert len(files) > 100
    assert [
        f"{file.name}:{node.lineno}"
        for file in files
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and lacks_an_encoding(node)
    ] == []
