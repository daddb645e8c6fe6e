"""The popup and the bar.

Both are children of the editor that never take focus. A popup window, such as QCompleter's, would
swallow Up and the first click outside it, and this one is open nearly always.
"""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from foretype.editor.surface.choice_button import (
    PADDING,
    RADIUS,
    ChoiceButton,
    Row,
    TargetButton,
    hint_font,
    key_size,
)
from foretype.editor.surface.colours import Colours
from foretype.writing.offer import Choice

_SHADOW = 6
_INSET = 4
_RULE = 7
"""The room for the line above the phrase."""
_SMALLEST_TARGET = 48


class ChoiceList(QWidget):
    taken = Signal(Choice)
    menu_wanted = Signal(Choice, QPoint)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.buttons: list[ChoiceButton] = []
        self.setAccessibleName(self.tr("Suggestions"))
        self.hide()

    def set_font(self, font: QFont) -> None:
        # Under a style sheet, children do not inherit their parent's font.
        for widget in (self, *self.buttons):
            widget.setFont(font)

    def _adopt(self, button: ChoiceButton) -> None:
        button.setFont(self.font())
        button.clicked.connect(partial(self._take, button))
        button.customContextMenuRequested.connect(partial(self._ask_for_menu, button))
        self.buttons.append(button)

    def _take(self, button: ChoiceButton) -> None:
        if button.row and button.isVisible():
            self.taken.emit(button.row.choice)

    def _ask_for_menu(self, button: ChoiceButton, point: QPoint) -> None:
        if button.row:
            self.menu_wanted.emit(button.row.choice, button.mapToGlobal(point))

    @staticmethod
    def _fill(buttons: Sequence[ChoiceButton], rows: Sequence[Row]) -> None:
        for button, row in zip_longest(buttons, rows):
            button.display(row)


class Popup(ChoiceList):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._footer = ""
        self._rule_at: int | None = None

    def display(self, rows: Sequence[Row], footer: str, word: QRect, room: QRect) -> int:
        """Show the rows under or over the line of `word`, and return how many there is room for."""
        while len(self.buttons) < len(rows):
            self._adopt(ChoiceButton(self))
        self._fill(self.buttons, rows)
        row_height, small = self.fontMetrics().height() + 8, QFontMetrics(hint_font(self.font()))
        has_rule = len(rows) > 1 and rows[-1].choice.is_phrase
        trim = 2 * _INSET + (_RULE if has_rule else 0) + (small.height() + 8 if footer else 0)

        below = room.bottom() - word.bottom() - 2 * _SHADOW
        above = word.top() - room.top() - 2 * _SHADOW
        goes_below = below >= min(above, trim + row_height * len(rows))
        count = max(0, min(len(rows), ((below if goes_below else above) - trim) // row_height))
        widest = max(small.horizontalAdvance(footer) + 2 * PADDING, *map(self._width, rows))
        # Widths go in steps, so that the edge does not twitch with every letter.
        step = 2 * row_height
        width = min(max(3, -(-widest // step)) * step, 8 * step, room.width() - 4 * _SHADOW)

        card = QRect(0, 0, width + 2 * _INSET, trim + row_height * count)
        left = min(word.left() - PADDING - _INSET, room.right() - _SHADOW - card.width())
        top = word.bottom() + _SHADOW if goes_below else word.top() - _SHADOW - card.height() + 1
        card.moveTo(max(room.left() + _SHADOW, left), top)
        self.setGeometry(card.adjusted(-_SHADOW, -_SHADOW + 1, _SHADOW, _SHADOW - 1))
        self._place_rows(count, width, row_height, has_rule=has_rule and count == len(rows))
        self._footer = footer
        self.setVisible(count > 0)
        self.update()
        return count

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = Colours.of(self.palette())
        card = QRectF(self.rect()).adjusted(_SHADOW, _SHADOW - 1, -_SHADOW, -_SHADOW + 1)
        radius = RADIUS + _INSET - 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for spread in range(1, _SHADOW - 1):
                painter.setPen(QColor(0, 0, 0, 26 // spread - 3))
                ring = card.adjusted(0.5 - spread, 2.5 - spread, spread - 0.5, spread + 0.5)
                painter.drawRoundedRect(ring, radius + spread, radius + spread)
            painter.setPen(colours.border)
            painter.setBrush(colours.card)
            painter.drawRoundedRect(card.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
            inner = card.adjusted(_INSET + PADDING, 0, -_INSET - PADDING, -_INSET - 2)
            if self._rule_at:
                painter.fillRect(QRectF(inner.x(), self._rule_at, inner.width(), 1), colours.border)
            if self._footer:
                painter.setFont(hint_font(self.font()))
                painter.setPen(colours.muted)
                painter.drawText(inner, Qt.AlignmentFlag.AlignBottom, self._footer)

    def _width(self, row: Row) -> int:
        metrics, key = self.fontMetrics(), key_size(row.key, hint_font(self.font()))
        return metrics.horizontalAdvance(row.label) + metrics.height() + key.width() + 2 * PADDING

    def _place_rows(self, count: int, width: int, height: int, *, has_rule: bool) -> None:
        self._rule_at = None
        for index, button in enumerate(self.buttons):
            top = _SHADOW - 1 + _INSET + index * height
            if has_rule and index == count - 1:
                self._rule_at, top = top + _RULE // 2, top + _RULE
            button.setGeometry(_SHADOW + _INSET, top, width, height)
            button.setVisible(index < count)


class Bar(ChoiceList):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._count = 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(12, 8, 12, 12)
        self._grid.setSpacing(8)
        self._grid.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)

    def arrange(self, count: int, *, with_phrase: bool) -> None:
        """Lay out a row of `count` targets, under a wide one for the phrase."""
        for button in self.buttons:
            self._grid.removeWidget(button)
            button.hide()
            button.deleteLater()
        self.buttons, self._count = [], count
        line = self.fontMetrics().height()
        for column in range(max(count, self._grid.columnCount())):
            self._grid.setColumnStretch(column, int(column < count))
        for column in range(count):
            self._add(1, column, 1, max(64, round(line * 2.6)))
        if with_phrase:
            self._add(0, 0, count, max(_SMALLEST_TARGET, round(line * 1.7)))
        self.setFixedHeight(self._grid.sizeHint().height())

    def display(self, rows: Sequence[Row]) -> None:
        words = [row for row in rows if not row.choice.is_phrase]
        self._fill(self.buttons[: self._count], words)
        if len(self.buttons) > self._count:
            self._fill(self.buttons[self._count :], rows[len(words) :])

    def _add(self, row: int, column: int, span: int, height: int) -> None:
        button = TargetButton(self)
        button.setFixedHeight(height)
        self._grid.addWidget(button, row, column, 1, span)
        self._adopt(button)
        button.show()
