"""The quiet underline beneath unknown words, and their corrections in the context menu."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QObject, QRect, Qt
from PySide6.QtGui import QAction, QPainter, QPalette, QPen, QTextBlock, QTextLine
from PySide6.QtWidgets import QMenu

from foretype.editor.surface.page import DocumentPage
from foretype.text.tokens import normalise
from foretype.writing.proofing import UnknownWord, unknown_words

if TYPE_CHECKING:
    from foretype.editor.surface.exact_edit import ExactEdit
    from foretype.predict.engine import Engine
    from foretype.writing.writer import Writer

_CONTEXT = 200


class Spelling(QObject):
    """Checks only the lines that are being painted, so a large file opens as fast as ever."""

    def __init__(self, editor: ExactEdit, writer: Writer) -> None:
        super().__init__(editor)
        self._editor = editor
        self._writer = writer
        self._page = DocumentPage(editor)
        self._typing_at: int | None = None
        """The end of the word being typed, which is not judged yet."""
        editor.cursorPositionChanged.connect(self._follow_caret)

    def underline(self, area: QRect) -> None:
        strokes = list(self.strokes(area))
        if not strokes:
            return
        colour = self._editor.palette().color(QPalette.ColorRole.Link)
        dots = QPen(colour, max(1.6, self._editor.fontMetrics().height() / 14))
        dots.setCapStyle(Qt.PenCapStyle.RoundCap)
        dots.setDashPattern([0.01, 2.2])
        with QPainter(self._editor.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(dots)
            painter.drawLines(strokes)

    def strokes(self, area: QRect) -> Iterator[QLineF]:
        """The underlines within an area of the viewport."""
        editor, engine = self._editor, self._writer.engine
        block, offset = editor.firstVisibleBlock(), editor.contentOffset()
        while engine and block.isValid() and offset.y() <= area.bottom():
            top, height = offset.y(), editor.blockBoundingRect(block).height()
            if top + height >= area.top() and block.length() > 1:
                first = editor.line_at(block, area.top() - top)
                last = editor.line_at(block, area.bottom() - top)
                low = block.position() + first.textStart()
                high = block.position() + last.textStart() + last.textLength()
                for word in unknown_words(self._page, engine, low, high):
                    if word.end != self._typing_at:
                        yield _stroke(block, word).translated(offset)
            block = block.next()
            offset.setY(top + height)

    def extend_menu(self, menu: QMenu, position: int) -> None:
        """Put corrections first in the menu, if there is an unknown word at the position."""
        engine = self._writer.engine
        words = unknown_words(self._page, engine, position - 1, position + 1) if engine else []
        if not engine or not words:
            return
        word, actions = words[-1], []
        before = self._page.read(word.start - _CONTEXT, word.start)
        for correction in engine.corrections(before, word.text):
            actions.append(QAction(correction, menu))
            actions[-1].triggered.connect(partial(self._correct, word, correction))
        if not actions:
            actions.append(QAction(self.tr("No corrections"), menu, enabled=False))
        add = QAction(self.tr("Add “{}” to My &Words").format(word.text), menu)
        add.triggered.connect(partial(self._add, engine, word))
        usual = menu.actions()[0]
        menu.insertActions(usual, [*actions, add])
        menu.insertSeparator(add)
        menu.insertSeparator(usual)

    def _correct(self, word: UnknownWord, correction: str) -> None:
        if self._page.read(word.start, word.end) == word.text:
            cursor = self._editor.textCursor()
            cursor.setPosition(word.end)
            self._editor.setTextCursor(cursor)
            self._writer.correct(word.text, correction)

    def _add(self, engine: Engine, word: UnknownWord) -> None:
        engine.personal.add(normalise(word.text))
        self._editor.viewport().update()

    def _follow_caret(self) -> None:
        if self._writer.is_writing:
            self._typing_at = self._page.caret
        elif self._typing_at is not None:
            self._typing_at = None
            self._editor.viewport().update()


def _stroke(block: QTextBlock, word: UnknownWord) -> QLineF:
    start, end = word.start - block.position(), word.end - block.position()
    line = block.layout().lineForTextPosition(start)
    y = round(line.y() + line.ascent() + line.descent() * 0.6) + 0.5
    return QLineF(_x(line, start), y, _x(line, end), y)


def _x(line: QTextLine, position: int) -> float:
    return float(line.cursorToX(position)[0])  # type: ignore[index]
