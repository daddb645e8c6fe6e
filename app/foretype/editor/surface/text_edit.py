"""The text widget."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from foretype.editor.surface.speech import Speaker
from foretype.settings import Settings

if TYPE_CHECKING:
    from foretype.predict.engine import Engine


class WritingEdit(QPlainTextEdit):
    notice = Signal(str)

    def __init__(self, settings: Settings, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.speaker = Speaker(self)
        self.speaker.problem.connect(self.notice)
        self.set_engine(None)
        self.apply_settings(settings)

    def set_engine(self, engine: Engine | None) -> None:
        self._engine = engine

    def apply_settings(self, settings: Settings) -> None:
        font = self.font()
        font.setPointSize(settings.font_size)
        self.setFont(font)

    def set_column_width(self, characters: int | None) -> None:
        self._column = characters

    def load_text(self, text: str) -> None:
        self.setPlainText(text)

    def exact_text(self) -> str:
        return self.document().toRawText().replace("\u2029", "\n")

    def text_between(self, start: int, end: int) -> str:
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selectedText().replace("\u2029", "\n")

    def finish_learning(self) -> None:
        pass

    def speak_selection(self) -> None:
        self.speaker.say(self.textCursor().selectedText())
