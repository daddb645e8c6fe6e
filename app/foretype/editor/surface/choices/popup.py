"""The popup: a card of words beside the caret's line, and a card for the phrase beyond it."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from PySide6.QtCore import QEvent, QMargins, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPixmap, QRegion
from PySide6.QtWidgets import QWidget

from foretype.editor.surface.choices.button import (
    PADDING,
    RADIUS,
    ChoiceButton,
    ChoiceRow,
    hint_font,
    trimmings_width,
)
from foretype.editor.surface.choices.choice_list import ChoiceList
from foretype.editor.surface.choices.colours import Colours
from foretype.editor.surface.choices.fitting import wrap

_SHADOW = 6
_AROUND_CARD = QMargins(_SHADOW, _SHADOW - 1, _SHADOW, _SHADOW - 1)
_INSET = 4
_CARD_GAP = 3
_ROW_PADDING = 8
_KEPT_GROUNDS = 12
_USUAL_LINES = 3
"""A text that needs more lines than this at the usual width gets the whole width."""


@dataclass
class _Card:
    """Some rows and their heights, in a rectangle of the editor."""

    rect: QRect
    rows: list[tuple[ChoiceRow, int]]
    footer: str


class Popup(ChoiceList):
    """Cards beside the caret. The words hold still as the phrase comes and goes."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.usual_rows = 0
        """How many rows it may need, the phrase's included. They decide which side it goes on."""
        self._cards: list[_Card] = []
        self._grounds: dict[tuple[int, int, float], QPixmap] = {}

    def display(
        self, rows: Sequence[ChoiceRow], footer: str, word: QRect, room: QRect
    ) -> list[ChoiceRow]:
        """Show the rows under or over the line of `word`, and return those that had room."""
        room = room.adjusted(_SHADOW, _SHADOW, -_SHADOW, -_SHADOW)
        below, above = room.bottom() - word.bottom() - _SHADOW, word.top() - room.top() - _SHADOW
        words = [row for row in rows if not row.choice.is_phrase]
        groups = [group for group in (words, list(rows[len(words) :])) if group]
        first = self._card(groups[0], footer, room.width(), max(below, above))
        spare_rows = max(0, self.usual_rows - len(groups[0]))
        wanted = first.rect.height() + spare_rows * self._row_height + 3 * _INSET
        goes_below = below >= min(above, wanted)

        self._cards = []
        used, height = 0, below if goes_below else above
        for group in groups:
            card = self._card(group, "", room.width(), height - used) if self._cards else first
            if not card.rows:
                break
            left = min(word.left() - PADDING - _INSET, room.right() - card.rect.width())
            card.rect.moveLeft(max(room.left(), left))
            if goes_below:
                card.rect.moveTop(word.bottom() + _SHADOW + used)
            else:
                card.rect.moveBottom(word.top() - _SHADOW - used)
            used += card.rect.height() + _CARD_GAP
            self._cards.append(card)
        self._place_cards()
        return [row for card in self._cards for row, _ in card.rows]

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._grounds.clear()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.translate(-self.pos())
            # The lower card goes on top, so that the upper one's shadow does not fall on it.
            for card in sorted(self._cards, key=lambda card: card.rect.top()):
                corner = card.rect.topLeft() - QPoint(_SHADOW, _SHADOW)
                painter.drawPixmap(corner, self._ground(card.rect.size()))
            for card in filter(attrgetter("footer"), self._cards):
                inner = card.rect.adjusted(_INSET + PADDING, 0, -_INSET - PADDING, -_INSET - 2)
                painter.setFont(hint_font(self.font()))
                painter.setPen(Colours.of(self.palette()).muted)
                painter.drawText(inner, Qt.AlignmentFlag.AlignBottom, card.footer)

    def _ground(self, size: QSize) -> QPixmap:
        """An empty card. Its soft edges are slow to draw, and its sizes are few."""
        key = size.width(), size.height(), self.devicePixelRatioF()
        if key not in self._grounds:
            if len(self._grounds) == _KEPT_GROUNDS:
                del self._grounds[next(iter(self._grounds))]
            self._grounds[key] = _draw_ground(size, key[2], Colours.of(self.palette()))
        return self._grounds[key]

    @property
    def _row_height(self) -> int:
        return self.fontMetrics().height() + _ROW_PADDING

    def _card(self, rows: list[ChoiceRow], footer: str, most_width: int, most_height: int) -> _Card:
        """A card, not yet placed, with as many of the rows as fit. A long text is wrapped."""
        font, metrics, small = self.font(), self.fontMetrics(), QFontMetrics(hint_font(self.font()))
        extras = [trimmings_width(row, font, small) for row in rows]
        widths = [metrics.horizontalAdvance(row.label) + extras[i] for i, row in enumerate(rows)]
        widest = max(small.horizontalAdvance(footer) + 2 * PADDING, *widths) + metrics.height() // 2
        # Widths go in steps, so that the edge does not twitch with every letter.
        step = 2 * self._row_height
        steps = max(3, -(-widest // step))
        steps = steps if steps > 8 * _USUAL_LINES else min(steps, 8)
        width = min(steps * step, most_width - 2 * _INSET)

        height = 2 * _INSET + (small.height() + _ROW_PADDING if footer else 0)
        fitted = []
        for row, row_width, extra in zip(rows, widths, extras, strict=True):
            most_lines = (most_height - height - _ROW_PADDING) // metrics.height()
            if most_lines < 1:
                break
            lines = 1
            if row_width > width:
                lines = len(wrap(row.label, font, width - extra, most_lines))
            fitted.append((row, lines * metrics.height() + _ROW_PADDING))
            height += fitted[-1][1]
        return _Card(QRect(0, 0, width + 2 * _INSET, height), fitted, footer)

    def _place_cards(self) -> None:
        rows = [row for card in self._cards for row, _ in card.rows]
        while len(self.buttons) < len(rows):
            self._adopt(ChoiceButton(self))
        self._fill(self.buttons, rows)
        area = QRegion()
        for card in self._cards:
            area += card.rect + _AROUND_CARD
        self.setGeometry(area.boundingRect())
        self.setMask(area.translated(-self.pos()))  # A click beside a card belongs to the text.
        buttons = iter(self.buttons)
        for card in self._cards:
            inner = card.rect.translated(-self.pos()).adjusted(_INSET, _INSET, -_INSET, 0)
            for (_, height), button in zip(card.rows, buttons, strict=False):
                button.setGeometry(inner.left(), inner.top(), inner.width(), height)
                button.show()
                inner.translate(0, height)
        for button in buttons:
            button.hide()
        self.setVisible(bool(rows))
        self.update()


def _draw_ground(size: QSize, pixel_ratio: float, colours: Colours) -> QPixmap:
    ground = QPixmap((size + QSize(2 * _SHADOW, 2 * _SHADOW)) * pixel_ratio)
    ground.setDevicePixelRatio(pixel_ratio)
    ground.fill(Qt.GlobalColor.transparent)
    rect, radius = QRectF(QPoint(_SHADOW, _SHADOW), size), RADIUS + _INSET - 1
    with QPainter(ground) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for spread in range(1, _SHADOW - 1):
            painter.setPen(QColor(0, 0, 0, 26 // spread - 3))
            ring = rect.adjusted(0.5 - spread, 2.5 - spread, spread - 0.5, spread + 0.5)
            painter.drawRoundedRect(ring, radius + spread, radius + spread)
        painter.setPen(colours.border)
        painter.setBrush(colours.card)
        painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
    return ground
