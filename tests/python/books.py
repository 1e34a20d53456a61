"""Reads a book back with Poppler's tools: books.py PATH-TO-CSP"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

CSP = Path(sys.argv[1]).resolve()
TITLE = "Café <Zoë> & (Ωmega) \\ Судоку"
MM = 72 / 25.4


def output(*command, text=None):
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    assert command[0] == CSP or not done.stderr, done.stderr
    return done.stdout


def words(book, page):
    """Each word of a page, with its left and right edges and the height of its middle."""
    boxes = output("pdftotext", "-bbox", "-f", str(page), "-l", str(page), book, "-")
    found = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', boxes)
    return [(text, float(left), float(right), (float(top) + float(end)) / 2) for left, top, right, end, text in found]


def drawn_order(book, first, last):
    return output("pdftotext", "-raw", "-f", str(first), "-l", str(last), book, "-")


def check(book):
    puzzles = output(CSP, "sudoku", "generate", "--difficulty", "medium", "--count", "40", "--seed", "1")
    output(CSP, "sudoku", "print", "--per-page", "4", "--title", TITLE, "--gutter", "20mm", "--out", book, text=puzzles)
    info = output("pdfinfo", book)
    assert re.search(r"Pages: +14\n", info) and "(A4)" in info and TITLE in info, info

    fonts = output("pdffonts", book).splitlines()[2:]
    assert len(fonts) == 2 and all(re.match(r"[A-Z]{6}\+DejaVu.* yes yes yes ", font) for font in fonts), fonts

    answers = output(CSP, "sudoku", "solve", text=puzzles)
    for grids, pages, label in ((puzzles, (1, 10), "Medium"), (answers, (11, 14), "")):
        text = drawn_order(book, *pages)
        assert text.count(TITLE) == pages[1] - pages[0] + 1
        text = "".join(text.split())
        for number, grid in enumerate(grids.split(), 1):
            assert f"{number}{label}{grid.replace('.', '')}" in text, number

    for page, left, right in ((1, 35, 195), (2, 15, 175), (13, 35, 195)):
        placed = words(book, page)
        assert abs(min(word[1] for word in placed) - left * MM) < 1 and max(word[2] for word in placed) < right * MM + 1
        assert max(placed, key=lambda word: word[3])[0] == str(page)


def check_own_font(book):
    """Words in a setter's font are outlines, and can still be copied."""
    font = output("fc-match", "--format", "%{file}", "DejaVu Serif")
    output(CSP, "book", "--title", TITLE, "--font", font, "--section", "Ἀρχή", "--count 1", "--out", book)
    assert TITLE in drawn_order(book, 3, 3) and "Ἀρχή" in drawn_order(book, 5, 5)


with tempfile.TemporaryDirectory() as folder:
    check(Path(folder) / "book.pdf")
    check_own_font(Path(folder) / "book.pdf")
