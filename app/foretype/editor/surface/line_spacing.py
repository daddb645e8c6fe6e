"""Line spacing, which Qt's plain-text layout lacks: it ignores a paragraph's line height."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTextBlock, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout


class SpacedLayout(QPlainTextDocumentLayout):
    """Moves a paragraph's lines apart when it is measured, which precedes any use of them."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.gap = 0
        """Pixels below each line."""

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        rect = super().blockBoundingRect(block)
        if block.lineCount() > 1 and self._spread(block):
            rect = super().blockBoundingRect(block)
        return rect.adjusted(0, 0, 0, self.gap)

    def _spread(self, block: QTextBlock) -> bool:
        """Put the gap between the lines. False if it was there already."""
        layout = block.layout()
        first = layout.lineAt(0)
        if layout.lineAt(1).y() == first.height() + self.gap:
            return False
        x, y = first.x(), 0.0
        for number in range(layout.lineCount()):
            line = layout.lineAt(number)
            line.setPosition(QPointF(x, y))
            y += line.height() + self.gap
        return True
