import re
import shutil
import subprocess

from support import HTML, ROOT, require


def test_the_pdf_keeps_the_numbers_and_fits_the_page():
    require((HTML / "riskmath.pdf").exists(), "the site has no PDF: run `make pdf`")
    require(shutil.which("pdftotext"), "the PDF's test needs pdftotext")
    printed = subprocess.check_output(["pdftotext", HTML / "riskmath.pdf", "-"], encoding="utf-8")
    last_of_introduction = next(p for p in printed.split("\f")[2:] if "only 36.3%" in p)
    assert "Where to start" in last_of_introduction, "a few lines spill onto a page of their own"
    printed = " ".join(printed.split())
    pages = "".join(page.read_text(encoding="utf-8") for page in (HTML / "book").glob("*.html"))
    titles = re.findall(r'"caption-number">(\w+ [\d.]+) </span>\s*(\(\w+)', pages)
    assert len(titles) > 30
    assert "Mathematics Magazine" in printed, "the bibliography is missing"
    assert [title for title in map(" ".join, titles) if title not in printed] == []
    assert 'href="../riskmath.pdf"' in pages
    assert not re.search(r"(?i)move the slider|Python reference", printed)

    folder = ROOT / "_build" / "latex"
    log = (folder / "riskmath.log").read_text(encoding="utf-8", errors="replace")
    assert re.findall(r"Missing character.*|Reference .* undefined", log) == []
    # The margin is 88 points wide, so a few points over still lie on the page.
    assert [
        float(width)
        for width in re.findall(r"Overfull \\hbox \(([\d.]+)pt", log)
        if float(width) > 10
    ] == []
    figures = (folder / "riskmath.tex").read_text(encoding="utf-8").count(r"\sphinxincludegraphics")
    assert figures == pages.count("<figure")

    # LaTeX counts for itself, and writes its numbers down.
    labels = (folder / "riskmath.aux").read_text(encoding="utf-8")
    counted = re.findall(r"newlabel\{equation:[^:]+:([\w-]+)\}\{\{([\d.]+)", labels)
    counted += re.findall(r"newlabel\{[^:]+:(fig-[\w-]+)\}\{\{([\d.]+)", labels)
    shown = re.findall(r'href="#equation-([\w-]+)" title[^>]*>\(([\d.]+)', pages)
    shown += re.findall(r'(?s)<figure[^>]* id="([\w-]+)".*?caption-number">Figure ([\d.]+)', pages)
    assert sorted(counted) == sorted(shown)
