"""A table of words that stays quick however many there are."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from foretype.editor.words.parts import number

Row = tuple[Any, ...]
"""A word, then its other cells."""
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class Column(NamedTuple):
    title: str
    is_number: bool = False


class _Rows(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__()
        self.columns = columns
        self.rows: list[Row] = []

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.DisplayRole:
            cell = self.rows[index.row()][index.column()]
            return number(cell) if isinstance(cell, int) else cell
        return self._alignment(index.column(), role)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> object:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self.columns[section].title
        return self._alignment(section, role)

    def _alignment(self, column: int, role: int) -> Qt.AlignmentFlag | None:
        if role != Qt.ItemDataRole.TextAlignmentRole:
            return None
        flags = Qt.AlignmentFlag
        side = flags.AlignRight if self.columns[column].is_number else flags.AlignLeft
        return side | flags.AlignVCenter


class WordTable(QTableView):
    selection_changed = Signal()
    delete_pressed = Signal()

    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._placeholder = ""
        self._model = _Rows(columns)
        self.setModel(self._model)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.selectionModel().selectionChanged.connect(self.selection_changed)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(round(self.fontMetrics().height() * 1.7))
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setVisible(len(columns) > 1)
        for place, column in enumerate(columns):
            modes = QHeaderView.ResizeMode
            header.setSectionResizeMode(place, modes.Fixed if column.is_number else modes.Stretch)

    @property
    def rows(self) -> list[Row]:
        return self._model.rows

    def show_rows(self, rows: list[Row], placeholder: str) -> None:
        """Keeps the selected word, or else its place, so that Delete can go down the list."""
        self._placeholder = placeholder
        self.setAccessibleDescription("" if rows else placeholder)
        self.viewport().update()
        if rows == self.rows:
            return
        selected, place = self.selected()[:1], self.currentIndex().row()
        scrolled = self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        self.verticalScrollBar().setValue(scrolled)
        if selected and not self.select(selected[0]):
            self.selectRow(min(place, len(rows) - 1))
        self.selection_changed.emit()

    def select(self, word: str) -> bool:
        place = next((place for place, row in enumerate(self.rows) if row[0] == word), None)
        if place is not None:
            self.selectRow(place)
        return place is not None

    def selected(self) -> list[str]:
        spans = self.selectionModel().selection().toList()
        return [row[0] for span in spans for row in self.rows[span.top() : span.bottom() + 1]]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Delete):
            self.delete_pressed.emit()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        reasons = Qt.FocusReason
        is_by_key = event.reason() in (reasons.TabFocusReason, reasons.BacktabFocusReason)
        if is_by_key and not self.selectionModel().hasSelection():
            self.selectRow(0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                area = self.viewport().rect().adjusted(24, 0, -24, 0)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(area, flags, self._placeholder)
