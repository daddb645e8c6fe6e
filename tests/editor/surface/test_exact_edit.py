"""The text is never altered, and line spacing changes only how it looks."""

import random
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextOption
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from tests.editor.surface.desk import press, type_text

ODD_TEXTS = [
    "no\xa0break\u202fnarrow",
    "line\u2028separator\nnext\x85\x0b\x0c",
    "\ufeffmark\ufeff",
    "\ufffereversed",
    "nul\0object\ufffc soft\xadhyphen",
    "👨‍👩‍👧 e\u0301 שלום <b>&amp;\t",
]
MOVES = [
    "Left",
    "Right",
    "Home",
    "End",
    "Ctrl+Left",
    "Shift+Left",
    "Ctrl+Shift+Right",
    "Up",
    "Down",
]
EDITS = ["Backspace", "Del", "Ctrl+Backspace", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+X", "Ctrl+V"]
PICKS = ["Tab", "Ctrl+2", "Ctrl+1", "Alt+Right", "Alt+Down"]
WORDS = ["the ", "wor", "hel", " ", ", ", ".", "'s", "\n", '"', ")", "é", "😀", "3", "-", "\xa0"]
START = "They held\xa0the 😀 door.\n\nthank you"


@pytest.mark.parametrize("text", ODD_TEXTS)
def test_every_character_survives_loading_copying_and_pasting(desk, text):
    desk.open(text)
    assert desk.text == text
    assert not desk.edit.document().isUndoAvailable()
    desk.press("Ctrl+A", "Ctrl+X")
    assert QApplication.clipboard().text() == text
    desk.press("Ctrl+V")
    assert desk.text == text


def test_pasted_line_ends_become_paragraphs(desk):
    desk.paste("one\r\ntwo\rthree")
    assert desk.text == "one\ntwo\nthree"


def act_at_random(chance, widgets, keys):
    action = chance.choice([*WORDS, *WORDS, *keys])
    clipboard = QApplication.clipboard()
    for widget in widgets:
        clipboard.setText("pasted\xa0😀\ntext")
        (press if action in keys else type_text)(widget, action)


def undo_everything(desk):
    while desk.edit.document().isUndoAvailable():
        desk.press("Ctrl+Z")


@pytest.mark.parametrize("seed", range(6))
def test_without_a_pick_the_text_is_what_a_plain_editor_holds(desk, qtbot, seed):
    desk.configure(list_style=["popup", "bar", "inline"][seed % 3])
    plain = QPlainTextEdit(START)
    qtbot.addWidget(plain)
    plain.setFont(desk.edit.font())
    for editor in (plain, desk.edit):
        editor.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
    plain.show()
    desk.open("‸" + START)
    chance = random.Random(seed)
    for _ in range(250):
        act_at_random(chance, [plain, desk.edit], MOVES + EDITS)
        assert desk.edit.document().toRawText() == plain.document().toRawText()
        assert desk.edit.textCursor().position() == plain.textCursor().position()


@pytest.mark.parametrize("seed", range(6))
def test_undoing_everything_restores_the_start(desk, seed):
    desk.configure(list_style=["popup", "bar", "inline"][seed % 3], auto_capitals=seed % 2 == 0)
    desk.open(START)
    chance = random.Random(seed)
    for _ in range(250):
        act_at_random(chance, [desk.edit], MOVES + EDITS + PICKS * 3)
    undo_everything(desk)
    assert desk.text == START


def line_tops(desk):
    tops = [desk.edit.cursorRect().top()]
    for _ in range(3):
        desk.press("Down")
        tops.append(desk.edit.cursorRect().top())
    return tops


@pytest.mark.parametrize("spacing", [1.0, 1.5, 2.0])
def test_line_spacing_is_even_within_and_between_paragraphs(desk, spacing):
    desk.open("‸one\n" + "wrapped " * 14 + "\nlast")
    desk.configure(line_spacing=spacing)
    tops = line_tops(desk)
    pitch = desk.edit.fontMetrics().height() * spacing
    assert [top - tops[0] for top in tops] == pytest.approx([n * pitch for n in range(4)], abs=5)
    assert not desk.edit.document().isModified()
    assert not desk.edit.document().isUndoAvailable()


def test_a_click_between_lines_goes_to_the_nearest_letter(desk):
    desk.configure(line_spacing=2.0)
    desk.open("wrapped " * 2 + "‸" + "wrapped " * 30)
    page, caret = desk.page, desk.edit.cursorRect()
    desk.press("Ctrl+End")
    below = QPoint(caret.left(), caret.bottom() + 4)
    QTest.mouseClick(desk.edit.viewport(), Qt.MouseButton.LeftButton, pos=below)
    assert desk.page == page


def test_a_click_in_the_margin_moves_the_caret_to_that_line(desk):
    desk.open("one\ntwo")
    beside = QPoint(3, desk.edit.viewport().y() + desk.edit.cursorRect().center().y())
    QTest.mouseClick(desk.edit.windowHandle(), Qt.MouseButton.LeftButton, pos=beside)
    assert desk.page == "one\n‸two"


@pytest.mark.parametrize("start_x", [3, 27])
def test_a_drag_selects_from_the_margin_or_the_text(desk, start_x):
    desk.open("one\ntwo")
    window, left = desk.edit.windowHandle(), Qt.MouseButton.LeftButton
    end = desk.edit.cursorRect().center() + desk.edit.viewport().pos()
    QTest.mousePress(window, left, pos=QPoint(start_x, desk.edit.viewport().y() + 9))
    QTest.mouseMove(window, end)
    QTest.mouseRelease(window, left, pos=end)
    assert desk.edit.selected_text() == "one\ntwo"


def test_the_font_follows_the_settings(desk):
    desk.configure(font_family="Serif", font_size=30)
    desk.type("the ")
    for widget in (desk.edit, desk.buttons[0]):
        assert (widget.font().family(), widget.font().pointSize()) == ("Serif", 30)


def test_only_a_huge_run_of_letters_is_wrapped_the_quick_way(desk):
    desk.paste("abcdefghij" * 10_000)
    desk.type("k\nthe wor")
    assert "world" in desk.shown
    document = desk.edit.document()
    modes = [
        each.layout().textOption().wrapMode() for each in (document.begin(), document.lastBlock())
    ]
    assert modes == [QTextOption.WrapMode.WrapAnywhere, desk.edit.wordWrapMode()]


def test_the_widget_opens_without_the_heavy_libraries():
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; app = QApplication();"
        "from foretype.editor.surface.text_edit import Settings, WritingEdit;"
        "edit = WritingEdit(Settings()); edit.set_engine(None); edit.show(); app.processEvents();"
        "print({'numpy', 'regex'} & set(sys.modules)); edit.assistant;"
        "print('numpy' in sys.modules)"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert output.split() == ["set()", "False"]


def test_a_paste_that_would_hang_the_window_is_refused(desk):
    desk.open("kept")
    desk.paste("word " * 500_000)
    assert desk.text == "kept"
    assert "has a line of more than" in desk.notices[-1]
