"""The PDF, as a reader of PDFs shows it."""

import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from PIL import ImageOps

import unlit
from unlit import Level, Pack, Rules

EVERY_KIND = Path(__file__).parents[1] / "stored" / "packs" / "format-1.toml"
POINTS = 72 / 25.4  # in a millimetre


@pytest.fixture
def printed(run, tmp_path):
    def printed(text, *options):
        printed.result = run("pack", "-", "--output", tmp_path / "out.pdf", *options, stdin=text)
        assert printed.result.status == 0, printed.result.err
        return list(pypdfium2.PdfDocument((tmp_path / "out.pdf").read_bytes()))

    return printed


def words(page):
    return " ".join(page.get_textpage().get_text_bounded().split())


def marks(page, low, high):
    """The centres of the black shapes that are from `low` to `high` millimetres wide."""
    image = page.render(scale=2).to_pil().convert("L")
    for shape in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
        left, bottom, right, top = shape.get_bounds()
        x, y = (left + right) / 2, page.get_height() - (top + bottom) / 2
        if low < (right - left) / POINTS < high and image.getpixel((2 * x, 2 * y)) == 0:
            yield round(x), round(y)


@pytest.mark.slow
def test_each_page_has_the_rule_and_several_levels_and_the_key_has_its_own(printed):
    levels = [Level(unlit.deal(par=par, seed=1), f"Ü{par}") for par in range(3, 13)]
    text = Pack(levels, "Café").to_toml()
    first, second = map(words, printed(text))
    for page in (first, second):
        assert "A press flips a light and its neighbours. Turn them all off." in page
    assert all(f"{n}. Ü{n + 2} par {n + 2}" in (first if n < 9 else second) for n in range(1, 11))
    with_key = list(map(words, printed(text, "--answers")))
    assert ["Café: answers" in page for page in with_key] == [False, False, True, True]
    assert ["Your presses" in page for page in with_key] == [True, True, False, False]


def test_the_key_marks_the_cells_to_press_and_the_handout_does_not(printed):
    board = unlit.Board(Rules.grid(3)).press("A1", "C1", "C2")
    puzzle, key = printed(board.code, "--answers")
    assert not list(marks(puzzle, 4, 4.5))
    (left, top), (right, same_top), (same_right, middle) = marks(key, 4, 4.5)
    assert (top, right) == (same_top, same_right)
    assert right - left == pytest.approx(2 * (middle - top), abs=2)


@pytest.mark.slow
def test_every_kind_of_level_is_in_greys_and_within_letter_paper(printed):
    pages = printed(EVERY_KIND.read_text("utf-8"), "--answers")
    for page in pages:
        image = page.render().to_pil().convert("RGB")
        assert all(red == green == blue for _, (red, green, blue) in image.getcolors())
        left, top, right, bottom = (n / POINTS for n in ImageOps.invert(image).getbbox())
        # Letter is 279 mm high, and may be laid against either end of the A4.
        assert (left > 15, right < 195, top > 297 - 274, bottom < 274) == (True,) * 4
    text = " ".join(map(words, pages))
    for needed in ["front → front +1, middle -1", "B1 → A1, B1, C1", "× is a hole", "In order: "]:
        assert needed in text


def test_a_walk_has_its_start_its_exit_and_its_path(printed):
    puzzle, key = map(
        words,
        printed(
            ".##.", "--mode", "walk", "--at", "A1", "--exit", "D1", "--goal", "?..?", "--answers"
        ),
    )
    assert all(needed in puzzle for needed in ["Start on S", "EXIT", "Your path", "fewest steps"])
    assert "Walk: right 3" in key


def test_what_the_font_lacks_is_named_and_states_fall_back_on_numbers(printed):
    board = unlit.deal(Rules.grid(2, symbols="🌑🌓🌕"), seed=1)
    (page,) = printed(Pack([Level(board, "灯 " + "long" * 20)]).to_toml())
    assert "the font lacks '灯'," in printed.result.err
    assert "after 2 comes off" in words(page)


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        (f'board = "{"#" * 33}"', "cells across"),
        (f'board = "#"\nnote = "{"a " * 8000}"', "level 1"),
    ],
    ids=["wide", "wordy"],
)
def test_a_level_that_no_page_can_hold_is_refused(run, tmp_path, level, cause):
    result = run("pack", "-", "--output", tmp_path / "out.pdf", stdin=f"[[levels]]\n{level}")
    assert (result.status, (tmp_path / "out.pdf").exists()) == (2, False)
    assert cause in result.err


@pytest.mark.slow
def test_the_library_for_pdfs_is_loaded_only_to_write_one():
    script = (
        "import sys, unlit.cli.pack, unlit.cli.deal, unlit.app; print('reportlab' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
