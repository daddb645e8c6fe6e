"""A Qt document as the page that the writing rules work on."""

from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit

from foretype.writing.page import Edit, units

PARAGRAPH_BREAK = "\u2029"
_KEEP = QTextCursor.MoveMode.KeepAnchor


def for_qt(text: str) -> str:
    """PySide takes a leading U+FEFF or U+FFFE for a byte order mark, so give it one to take."""
    return "\ufeff" + text if text.startswith(("\ufeff", "\ufffe")) else text


def text_between(document: QTextDocument, start: int, end: int) -> str:
    """Half an emoji at either end is left out."""
    start, end = max(start, 0), min(end, document.characterCount() - 1)
    if start >= end:
        return ""
    cursor = QTextCursor(document)
    cursor.setPosition(start)
    cursor.setPosition(end, _KEEP)
    return cursor.selectedText().replace(PARAGRAPH_BREAK, "\n")


class DocumentPage:
    def __init__(self, editor: QPlainTextEdit) -> None:
        self._editor = editor

    @property
    def caret(self) -> int:
        return self._editor.textCursor().position()

    def read(self, start: int, end: int) -> str:
        return text_between(self._editor.document(), start, end)

    def apply(self, edit: Edit, *, sealed: bool) -> None:
        """Qt merges neighbouring insertions into one undo step, even across an edit block.

        So the step opens with a removal, of the previous character if of nothing else, and a
        sealed one closes with a removal too.
        """
        if edit == Edit(""):
            return
        cursor = self._editor.textCursor()
        caret = cursor.position()
        again = "" if edit.erase_before else self.read(caret - 2, caret)[-1:].strip("\n")
        cursor.beginEditBlock()
        cursor.setPosition(caret - units(again + edit.erase_before))
        cursor.setPosition(caret + units(edit.erase_after), _KEEP)
        cursor.insertText(for_qt(again + edit.text + edit.text_after + (" " if sealed else "")))
        if sealed:
            cursor.deletePreviousChar()
        cursor.setPosition(cursor.position() - units(edit.text_after))
        cursor.endEditBlock()
        self._editor.setTextCursor(cursor)
