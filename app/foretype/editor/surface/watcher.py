"""Tells the writing rules exactly what has changed in an editor."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QPlainTextEdit

from foretype.writing.page import units
from foretype.writing.writer import Writer

Deliver = Callable[[QInputMethodEvent], None]


class Watcher(QObject):
    """Qt reports composing, and some pastes, as rewriting the paragraph, which would unlearn it."""

    disturbed = Signal()
    """The text, the caret or the selection has changed, and not by typing or a pick."""

    def __init__(self, editor: QPlainTextEdit, writer: Writer) -> None:
        super().__init__(editor)
        self._editor = editor
        self._writer = writer
        self._is_composing = False
        self._pasting_over: tuple[int, int] | None = None
        editor.document().contentsChange.connect(self._follow_change)
        for signal in (editor.cursorPositionChanged, editor.selectionChanged, editor.textChanged):
            signal.connect(self._follow_caret)

    def compose(self, event: QInputMethodEvent, deliver: Deliver) -> None:
        document = self._editor.document()
        position = self._editor.textCursor().selectionStart() + event.replacementStart()
        length, added = document.characterCount(), units(event.commitString())
        self._is_composing = True
        try:
            deliver(event)
        finally:
            self._is_composing = False
        removed = length + added - document.characterCount()
        if added or removed:
            self._writer.changed(position, removed, added, by_undo=False)

    @contextmanager
    def pasting(self) -> Iterator[None]:
        cursor = self._editor.textCursor()
        start = cursor.selectionStart()
        self._pasting_over = (start, cursor.selectionEnd() - start)
        try:
            yield
        finally:
            self._pasting_over = None

    def _follow_change(self, position: int, removed: int, added: int) -> None:
        if self._is_composing:
            return
        if self._pasting_over:
            growth = added - removed
            position, removed = self._pasting_over
            added = removed + growth
        # A new edit empties the redo stack, so only an undo or a redo leaves anything on it.
        by_undo = self._editor.document().isRedoAvailable()
        self._writer.changed(position, removed, added, by_undo=by_undo)

    def _follow_caret(self) -> None:
        if not (self._writer.is_writing or self._is_composing):
            self._writer.moved(selecting=self._editor.textCursor().hasSelection())
            self.disturbed.emit()
