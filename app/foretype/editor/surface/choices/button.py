"""One suggestion on screen: its text, the key that takes it, and a mark if it is personal."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from foretype.editor.surface.choices.colours import Colours
from foretype.editor.surface.choices.fitting import shorten, wrap
from foretype.editor.surface.pointer_rest import PointerRest
from foretype.predict.suggestion import Origin
from foretype.writing.meanings import with_meaning
from foretype.writing.offer import Choice

PADDING = 10
RADIUS = 6
_KEY_PADDING = 5
_LONGEST_LABEL = 10_000
"""More characters than a window can show."""
_CENTRE = Qt.AlignmentFlag.AlignCenter
_ELIDE = Qt.TextElideMode.ElideRight
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_LEFT_UNCLIPPED = _LEFT | Qt.TextFlag.TextDontClip


class Emphasis(Enum):
    NONE = auto()
    FIRST = auto()
    CURRENT = auto()
    """Where the highlight is, in a list that has been entered."""


@dataclass(frozen=True)
class ChoiceRow:
    choice: Choice
    key: str
    emphasis: Emphasis
    meaning: str = ""
    """Tells the word from those that sound like it."""

    @property
    def label(self) -> str:
        return self.choice.text[:_LONGEST_LABEL].replace("\n", " ¶ ").replace("\t", " ")


def hint_font(font: QFont) -> QFont:
    """The interface's font, small beside the writer's but growing with it."""
    return _small_font(QFont().family(), max(8.0, font.pointSizeF() * 0.66))


@lru_cache(8)
def _small_font(family: str, size: float) -> QFont:
    """Kept, since Qt searches the system's fonts again for each new one. Don't change it."""
    small = QFont(family)
    small.setPointSizeF(size)
    # A painter would take whatever is not set here from its widget, and then outgrow the metrics.
    small.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0)
    small.setWordSpacing(0)
    return small


def meaning_font(font: QFont) -> QFont:
    """The writer's own, and only a little smaller: those who need a meaning read with effort."""
    smaller = QFont(font)
    smaller.setPointSizeF(max(8.0, font.pointSizeF() * 0.8))
    return smaller


def key_size(key: str, font: QFont) -> QSize:
    metrics = QFontMetrics(font)
    return QSize(metrics.horizontalAdvance(key) + 2 * _KEY_PADDING, metrics.height() + 2)


def trimmings_width(row: ChoiceRow, font: QFont, small: QFontMetrics) -> int:
    """The width that a row of the popup needs beside its text. `small` is for its key."""
    width = small.horizontalAdvance(row.key) + 2 * _KEY_PADDING + 2 * PADDING
    if row.meaning:
        width += QFontMetrics(meaning_font(font)).horizontalAdvance(row.meaning) + PADDING
    return width + _mark_width(row, QFontMetrics(font))


def _mark_width(row: ChoiceRow, metrics: QFontMetrics) -> int:
    return metrics.height() // 2 if row.choice.suggestion.origin is Origin.PERSONAL else 0


def draw_key(painter: QPainter, rect: QRect, key: str, ink: QColor, *, outlined: bool) -> None:
    painter.setPen(ink)
    painter.drawText(rect, _CENTRE, key)
    if outlined:
        faint = QColor(ink)
        faint.setAlphaF(0.5)
        painter.setPen(faint)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)


class ChoiceButton(QAbstractButton):
    """A row of the popup. It is a real button, so that switch, gaze and voice tools can find it."""

    rested_on = Signal(str)

    _keeps_words_whole = False
    """Whether a word that is too long is shortened, and not broken across lines."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.row: ChoiceRow | None = None
        self._colours = Colours.of(self.palette())
        self.setAccessibleName(self.tr("No suggestion"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._pointer = PointerRest(self)
        self._pointer.rested.connect(self._tell_rest)

    def display(self, row: ChoiceRow | None) -> None:
        if row != self.row:
            self.row = row
            # A click that began on one word must not end by taking another.
            self.setDown(False)
            self._pointer.reset()
            self.setAccessibleName(row.choice.text if row else self.tr("No suggestion"))
            self.setAccessibleDescription(self._describe(row) if row else "")
            self.update()

    def lines(self) -> list[str]:
        """The text as it is painted."""
        if self.row is None:
            return []
        room = self._places(self.row, key_size(self.row.key, hint_font(self.font())))[0]
        return self._lines(self.row, self._font_for(self.row.label, room.width()), room)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer.moved()
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer.reset()
        super().leaveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A double click picks once: its second click would take whatever is offered next."""

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._colours = Colours.of(self.palette())
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_ground(painter, self._colours)
            if self.row:
                self._draw_row(painter, self.row, self._colours)

    def _tell_rest(self) -> None:
        if self.row and self.isVisible():
            self.rested_on.emit(with_meaning(self.row.label, self.row.meaning))

    def _describe(self, row: ChoiceRow) -> str:
        origins = {
            Origin.PERSONAL: self.tr("from your words"),
            Origin.SNIPPET: self.tr("snippet"),
            Origin.CORRECTION: self.tr("correction"),
        }
        origin = origins.get(row.choice.suggestion.origin)
        return ", ".join(filter(None, [row.meaning, origin, row.key]))

    def _fill(self, colours: Colours) -> QColor | None:
        if self.row and self.row.emphasis is Emphasis.CURRENT:
            return colours.highlight
        if self.row and self.row.emphasis is Emphasis.FIRST:
            return colours.tint
        return colours.hover if self.row and self.underMouse() else None

    def _draw_ground(self, painter: QPainter, colours: Colours) -> None:
        if fill := self._fill(colours):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(fill)
            painter.drawRoundedRect(self.rect(), RADIUS, RADIUS)

    def _places(self, row: ChoiceRow, key: QSize) -> tuple[QRect, QRect]:
        """The room for the text, and the place of the key."""
        corner = QPoint(self.width() - key.width() - 6, (self.height() - key.height()) // 2)
        return QRect(PADDING, 0, corner.x() - PADDING - 4, self.height()), QRect(corner, key)

    def _meaning_place(self, word: QRect, key: QRect) -> QRect:
        left = word.right() + PADDING
        return QRect(left, word.top() + 1, key.left() - left, word.height())

    def _meaning_font(self) -> QFont:
        return meaning_font(self.font())

    def _indent(self, spare: int) -> int:
        return 0

    def _font_for(self, label: str, width: int) -> QFont:
        return self.font()

    def _lines(self, row: ChoiceRow, font: QFont, room: QRect) -> list[str]:
        metrics, label = QFontMetrics(font), row.label
        width = room.width() - _mark_width(row, metrics)
        if metrics.horizontalAdvance(label) <= width:
            return [label]
        if self._keeps_words_whole and row.choice.is_word:
            return [shorten(label, row.choice.typed, font, width)]
        return wrap(label, font, width, max(1, room.height() // metrics.height()))

    def _draw_row(self, painter: QPainter, row: ChoiceRow, colours: Colours) -> None:
        text, muted, accent = colours.text, colours.muted, colours.accent
        if row.emphasis is Emphasis.CURRENT:
            text = muted = accent = colours.highlighted_text
        small = hint_font(self.font())
        room, key_place = self._places(row, key_size(row.key, small))
        painter.setFont(self._font_for(row.label, room.width()))
        metrics = painter.fontMetrics()
        mark, lines = _mark_width(row, metrics), self._lines(row, painter.font(), room)
        line = QRect(room.left(), 0, 0, metrics.height())
        line.moveTop(room.top() + (room.height() - len(lines) * line.height()) // 2 - line.height())
        painter.setPen(text)
        for label in lines:
            width = metrics.horizontalAdvance(label)
            left = room.left() + self._indent(room.width() - width - mark)
            line = QRect(left, line.bottom() + 1, width, line.height())
            painter.drawText(line, _LEFT_UNCLIPPED, label)
        if mark:
            painter.setPen(QPen(accent, mark * 0.45, c=Qt.PenCapStyle.RoundCap))
            painter.drawPoint(QPointF(line.right() + mark * 0.7, line.center().y() + 2))
        if row.meaning:
            painter.setFont(self._meaning_font())
            place = self._meaning_place(line.adjusted(0, 0, mark, 0), key_place)
            shown = painter.fontMetrics().elidedText(row.meaning, _ELIDE, place.width())
            painter.setPen(muted)
            painter.drawText(place, _LEFT, shown)
        if row.key:
            painter.setFont(small)
            is_main = row.emphasis is not Emphasis.NONE or row.choice.is_phrase
            draw_key(painter, key_place, row.key, muted, outlined=is_main)


class TargetButton(ChoiceButton):
    """A large target in the bar, whose size and place never depend on its word."""

    _keeps_words_whole = True

    def _draw_ground(self, painter: QPainter, colours: Colours) -> None:
        painter.setOpacity(1 if self.row else 0.4)
        painter.setPen(colours.border)
        painter.setBrush(self._fill(colours) or colours.card)
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)

    def _places(self, row: ChoiceRow, key: QSize) -> tuple[QRect, QRect]:
        if row.choice.is_phrase:
            room, key_place = super()._places(row, key)
            return room.adjusted(key.width(), 0, 0, 0), key_place.translated(-4, 0)
        spare = self.width() - key.width()
        # The key makes way for a meaning.
        corner = QPoint(spare - 4 if row.meaning else spare // 2, self.height() - key.height() - 7)
        return QRect(4, 4, self.width() - 8, corner.y() - 4), QRect(corner, key)

    def _meaning_place(self, word: QRect, key: QRect) -> QRect:
        return QRect(6, key.top(), key.left() - 6, key.height())

    def _meaning_font(self) -> QFont:
        return hint_font(self.font())

    def _indent(self, spare: int) -> int:
        return spare // 2

    def _font_for(self, label: str, width: int) -> QFont:
        """A long word shrinks, up to a point, before it is cut short."""
        font, metrics = self.font(), self.fontMetrics()
        share = width / (metrics.horizontalAdvance(label) + metrics.height())
        font.setPointSizeF(font.pointSizeF() * min(1.0, max(0.7, share)))
        return font
