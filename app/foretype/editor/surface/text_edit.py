"""The text widget: a plain editor that passes what is typed through its assistant."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from foretype.editor.documents.line_ends import separate
from foretype.editor.documents.text_file import check_lines
from foretype.editor.speech.speaker import Speaker
from foretype.editor.surface.exact_edit import ExactEdit
from foretype.editor.surface.key_names import KeyReader
from foretype.errors import ForetypeError
from foretype.settings import Settings

if TYPE_CHECKING:
    from foretype.editor.surface.assistant import Assistant
    from foretype.editor.surface.read_aloud import ReadAloud
    from foretype.predict.engine import Engine

_DELETING_KEYS = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
# On Windows, Alt+Backspace undoes; everywhere, Shift+Delete cuts.
_NOT_DELETING = (
    QKeySequence.StandardKey.Undo,
    QKeySequence.StandardKey.Redo,
    QKeySequence.StandardKey.Cut,
)


class WritingEdit(ExactEdit):
    notice = Signal(str)
    """Plain text for the status bar."""
    reading_changed = Signal()

    def __init__(self, settings: Settings, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._settings = settings
        self._assistant: Assistant | None = None
        self._keyboard = KeyReader()
        self._was_clicked_since_edit = False
        self.textChanged.connect(self._forget_click)
        self.fixed_language = ""
        """The code of the language that the writer has chosen for the whole text, if any."""
        self.speaker = Speaker(self)
        self.speaker.problem.connect(self.notice)
        self.setAccessibleName(self.tr("Text"))
        self.set_typeface(settings)

    @property
    def assistant(self) -> Assistant:
        """Made on first use, so that the window opens before the tokenizer has been imported."""
        if self._assistant is None:
            from foretype.editor.surface.assistant import Assistant

            self._assistant = Assistant(self, self.speaker, self._settings)
            self._assistant.notice.connect(self.notice)
            self._assistant.narrator.reading.changed.connect(self.reading_changed)
            self._assistant.narrator.reading.speaker.problem.connect(self.notice)
            self._assistant.session.writer.fix_language(self.fixed_language)
        return self._assistant

    def set_engine(self, engine: Engine | None) -> None:
        """Without an engine this is a plain editor."""
        if engine or self._assistant:
            self.assistant.set_engine(engine)

    def apply_settings(self, settings: Settings) -> None:
        self._settings = settings
        self.set_typeface(settings)
        if self._assistant:
            self._assistant.apply_settings(settings)

    def load_text(self, text: str) -> None:
        """Replace the text, with no undo step, and learn nothing from it."""
        self.stop_reading()
        if self._assistant:
            self._assistant.session.turn_page()
        super().load_text(text)

    def clear_text(self) -> None:
        """Remove a text that has served its purpose. What it taught stays, and Undo restores it."""
        self.assistant.session.turn_page()
        cursor = self.textCursor()
        cursor.select(cursor.SelectionType.Document)
        cursor.beginEditBlock()  # A step of its own, apart from any Backspace just before.
        cursor.removeSelectedText()
        cursor.endEditBlock()

    @property
    def replying_to(self) -> str:
        return self._assistant.session.writer.replying_to if self._assistant else ""

    def reply_to(self, message: str) -> None:
        self.assistant.session.reply_to(message)

    def fix_language(self, code: str) -> None:
        """With no code, the text decides again."""
        self.fixed_language = code
        if self._assistant:
            self._assistant.session.writer.fix_language(code)
            self._assistant.session.rest()
            self.viewport().update()

    def finish_learning(self) -> None:
        """Before closing: learn the word at the caret, and stop speaking."""
        self.stop_reading()
        self.speaker.stop()
        if self._assistant:
            self._assistant.session.finish()

    @property
    def reading(self) -> ReadAloud | None:
        """Read Aloud, while it is speaking or paused."""
        reading = self._assistant.narrator.reading if self._assistant else None
        return reading if reading and reading.is_active else None

    def read_aloud(self) -> None:
        """Read the selection, or else on from the caret's sentence; or pause; or resume."""
        if (reading := self.reading) and reading.is_speaking:
            reading.pause()
        elif reading:
            self.assistant.session.rest()
            reading.resume()
        else:
            self._read_selection_or(*self.assistant.narrator.reading.rest_of_text())

    def speak_selection(self) -> None:
        """Read the selection, or else the paragraph. If one is being read, stop instead."""
        if self.reading and self.reading.is_speaking:
            self.stop_reading()
        else:
            block = self.textCursor().block()
            self._read_selection_or(block.position(), block.position() + block.length() - 1)

    def stop_reading(self) -> None:
        if self.reading:
            self.reading.stop()

    def event(self, event: QEvent) -> bool:
        # While a key has something to do here, it is not a shortcut of the window's.
        if event.type() == QEvent.Type.ShortcutOverride:
            assert isinstance(event, QKeyEvent)
            if self.assistant.session.command_for(self._keyboard.key_press(event)):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.assistant.session.press(self._keyboard.key_press(event)):
            return
        key = None if self.isReadOnly() else _typed_by(event)
        if key is None:
            super().keyPressEvent(event)
            return
        if key == "\n":
            # Qt would have Shift+Enter put U+2028 in the file, which few programs show as a break.
            event = QKeyEvent(event.type(), Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier)
        self.assistant.session.type(key, partial(super().keyPressEvent, event))

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._keyboard.note_release(event)
        super().keyReleaseEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self.assistant.compose(event, super().inputMethodEvent)

    def insertFromMimeData(self, source: QMimeData) -> None:
        try:
            check_lines(separate(source.text())[0], self.tr("The pasted text"))
        except ForetypeError as error:
            self.notice.emit(str(error))
            return
        with self.assistant.page.pasting():
            super().insertFromMimeData(source)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._was_clicked_since_edit = True
        if self._assistant:
            self._assistant.session.rest()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # After a click on a suggestion the popup moves, and the second click may land on the text.
        if self._was_clicked_since_edit:
            super().mouseDoubleClickEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        point = self.onto_line(QPointF(event.pos())).toPoint()
        cursor = self.cursorForPosition(point) if by_mouse else self.textCursor()
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setAccessibleName(self.tr("Text"))
        if not self.isReadOnly():
            try:
                self.assistant.spelling.extend_menu(menu, cursor)
            except ForetypeError as error:
                self.notice.emit(str(error))
        at_caret = self.viewport().mapToGlobal(self.cursorRect().bottomLeft())
        menu.popup(event.globalPos() if by_mouse else at_caret)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Words may have been added, blocked or forgotten in another tab or window.
        if self._assistant and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._assistant.session.rest()
            self._assistant.session.proofing.check_again()
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._assistant and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._assistant.session.rest()
            self._assistant.session.writer.share_context()
        super().focusOutEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._assistant:
            self._assistant.reposition()

    def paintEvent(self, event: QPaintEvent) -> None:
        if reading := self.reading:
            reading.paint_mark()
        super().paintEvent(event)
        if reading and reading.is_speaking and self.textCursor().hasSelection():
            reading.paint_mark(with_text=True)
        if self._assistant:
            # It checks even with the underline off, so that a wrong word is not learned.
            self._assistant.spelling.check_soon()
            if self._settings.underline_unknown:
                self._assistant.spelling.underline(event.rect())

    def _read_selection_or(self, start: int, end: int) -> None:
        if (cursor := self.textCursor()).hasSelection():
            start, end = cursor.selectionStart(), cursor.selectionEnd()
        self.assistant.session.rest()  # The list would cover the text.
        self.assistant.narrator.reading.start(start, end)

    def _forget_click(self) -> None:
        self._was_clicked_since_edit = False


def _typed_by(event: QKeyEvent) -> str | None:
    """The text that a key types: empty if it deletes, None if it neither types nor deletes."""
    held = event.modifiers() & ~(
        Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier
    )
    if event.key() in _ENTER_KEYS:
        return None if held else "\n"
    if event.key() in _DELETING_KEYS:
        return None if any(map(event.matches, _NOT_DELETING)) else ""
    text = event.text()
    is_text = text == "\t" or (text >= " " and text != "\x7f")
    # Control with Alt is how Windows reports AltGr, which types.
    return text if is_text and held != Qt.KeyboardModifier.ControlModifier else None
