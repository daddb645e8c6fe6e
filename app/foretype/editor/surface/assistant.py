"""Decides when suggestions show, and carries out the keys and clicks that act on them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QMenu

from foretype.editor.surface.display import Display
from foretype.editor.surface.keys import KeyAction, Keymap, Scope
from foretype.editor.surface.narrator import Narrator
from foretype.editor.surface.page import DocumentPage
from foretype.editor.surface.spelling import Spelling
from foretype.editor.surface.watcher import Deliver, Watcher
from foretype.errors import ForetypeError
from foretype.text.caret import word_before
from foretype.text.tokens import normalise
from foretype.writing.offer import Choice, choices_in, confident_choices
from foretype.writing.writer import Writer

if TYPE_CHECKING:
    from foretype.editor.surface.exact_edit import ExactEdit
    from foretype.editor.surface.speech import Speaker
    from foretype.predict.engine import Engine
    from foretype.predict.suggestion import Suggestion
    from foretype.settings import Settings

Command = Callable[[], None]

_IDLE_MS = 150
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
_STEPS_IN_BAR = {**_STEPS, Qt.Key.Key_Right: 1, Qt.Key.Key_Left: -1}
_TAKING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)


class Assistant(QObject):
    """Choices are worked out within each key press and dropped at any other change, so the ones
    on screen always belong to the text as it is."""

    notice = Signal(str)

    def __init__(self, editor: ExactEdit, speaker: Speaker, settings: Settings) -> None:
        super().__init__(editor)
        self.writer = Writer(DocumentPage(editor))
        self.watcher = Watcher(editor, self.writer)
        self.spelling = Spelling(editor, self.writer)
        self.display = Display(editor, settings)
        self._choices: list[Choice] = []
        self._editor = editor
        self._narrator = Narrator(editor, speaker, settings)
        self._current: int | None = None
        """The highlighted choice, once the list has been entered."""
        self._is_dismissed = False
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle.timeout.connect(self._read_ahead)
        for view in (self.display.popup, self.display.bar):
            view.taken.connect(self.take)
            view.menu_wanted.connect(self._open_menu)
        self.watcher.disturbed.connect(self._follow_disturbance)
        editor.verticalScrollBar().valueChanged.connect(self.reposition)
        self._adopt(settings)

    def set_engine(self, engine: Engine | None) -> None:
        self.writer.engine = engine
        self.spelling.set_engine(engine)
        self._follow_disturbance()

    def apply_settings(self, settings: Settings) -> None:
        self._hide()
        self.display.apply_settings(settings)
        self._adopt(settings)
        self.rest()

    def command_for(self, event: QKeyEvent) -> Command | None:
        """What a key would do to the suggestions; None if it has its usual meaning just now."""
        if self._current is not None and (command := self._list_command(event, self._current)):
            return command
        action = self._keymap.action(event, Scope.TEXT)
        return self._text_command(action, event) if action else None

    def press(self, key: str, as_usual: Callable[[], object]) -> None:
        """Type a key, which is empty if it only deletes, and suggest what may follow."""
        self._choices, self._current = [], None
        was_usual = self.writer.press(key, as_usual)
        if self._is_dismissed:
            self._is_dismissed = bool(word_before(self.writer.before()))
        if key:
            self._narrator.typed(self.writer, joined_pick=not was_usual)
        self._suggest()

    def compose(self, event: QInputMethodEvent, deliver: Deliver) -> None:
        """Take text from a dead key or an input method. The list hides while it is composed."""
        if event.commitString() or event.replacementLength():
            self.watcher.compose(QInputMethodEvent(), deliver)
            self.press(event.commitString(), partial(self.watcher.compose, event, deliver))
        else:
            self.watcher.compose(event, deliver)
        if event.preeditString():
            self._hide()

    def take(self, choice: Choice, rest_of_phrase: Suggestion | None = None) -> None:
        self._choices, self._current, self._is_dismissed = [], None, False
        self.writer.pick(choice.suggestion, choice.typed)
        self._narrator.picked(choice.text)
        self._suggest(rest_of_phrase)

    def rest(self) -> None:
        """Show what belongs on screen when nothing has just been typed: only the bar's choices."""
        if self.display.is_docked:
            self._refresh()
        elif self._choices:
            self._show([])
        self._narrator.offer("")

    def reposition(self) -> None:
        self.display.place_bar()
        if self._choices:
            self._show(self._choices, self._current)

    def _adopt(self, settings: Settings) -> None:
        self._settings = self._narrator.settings = settings
        self._keymap = Keymap(settings)
        self.writer.auto_capitals = settings.auto_capitals
        self.writer.is_paused = settings.pause_learning

    def _suggest(self, rest_of_phrase: Suggestion | None = None) -> None:
        self._refresh(rest_of_phrase)
        self._narrator.offer(self._choices[0].text if self._choices else "")

    def _refresh(self, rest_of_phrase: Suggestion | None = None) -> None:
        wanted = self._settings.show_suggestions and not self._is_dismissed
        choices = self._predict(rest_of_phrase) if wanted else []
        self._show(confident_choices(choices) if self._settings.list_style == "inline" else choices)

    def _hide(self) -> None:
        self._show([])
        self._narrator.offer("")

    def _predict(self, rest_of_phrase: Suggestion | None = None) -> list[Choice]:
        cursor = self._editor.textCursor()
        is_composing = bool(cursor.block().layout().preeditAreaText())
        if cursor.hasSelection() or is_composing or self._editor.isReadOnly():
            return []
        try:
            prediction = self.writer.predict(self._settings.suggestion_count)
        except ForetypeError as error:  # Damage in a model shows only when that part is read.
            self.notice.emit(str(error))
            return []
        if rest_of_phrase and not prediction.typed:
            prediction = replace(prediction, phrase=rest_of_phrase)
        return choices_in(prediction)

    def _show(self, choices: list[Choice], current: int | None = None) -> None:
        self._choices = self.display.show(choices, current)
        self._current = current if current is not None and current < len(self._choices) else None

    def _text_command(self, action: KeyAction, event: QKeyEvent) -> Command | None:
        by_number = {choice.number: choice for choice in self._choices}
        match action.name:
            case "enter_list" if self.writer.engine:
                return self._enter_list
            case "dismiss" if self._choices:
                return self._dismiss
            case "take_phrase" if None in by_number:
                return partial(self.take, by_number[None])
            case "take_phrase_word" if None in by_number:
                return partial(self.take, *by_number[None].split())
            case "take_first" if 1 in by_number:
                indents = event.key() == Qt.Key.Key_Tab and self._editor.is_indenting()
                return None if indents else partial(self.take, by_number[1])
        return partial(self.take, by_number[action.number]) if action.number in by_number else None

    def _list_command(self, event: QKeyEvent, current: int) -> Command | None:
        choice, key = self._choices[current], Qt.Key(event.key())
        if action := self._keymap.action(event, Scope.LIST):
            return partial(self._remove, choice, block=action.name == "block")
        if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return None
        if step := (_STEPS_IN_BAR if self.display.is_docked else _STEPS).get(key):
            return partial(self._highlight, self._choices, current + step)
        return partial(self.take, choice) if key in _TAKING_KEYS else None

    def _enter_list(self) -> None:
        """Pressed again, the key steps through the list: with Enter, two switches are enough."""
        if self._current is not None:
            self._highlight(self._choices, self._current + 1)
            return
        self._is_dismissed = False
        self._editor.ensureCursorVisible()
        is_whole = self._choices and self._settings.list_style != "inline"
        self._highlight(self._choices if is_whole else self._predict(), 0)
        if not self._choices:
            self._report(self.tr("No suggestions here."))

    def _highlight(self, choices: list[Choice], index: int) -> None:
        self._show(choices, index % len(choices) if choices else None)
        if self._current is not None:
            self._narrator.highlight(self._choices[self._current].text)

    def _dismiss(self) -> None:
        self._is_dismissed = True
        self._hide()

    def _remove(self, choice: Choice, *, block: bool) -> None:
        if self.writer.engine is None or not choice.is_word:
            self._report(self.tr("Only a single word can be forgotten or blocked."))
            return
        personal, word = self.writer.engine.personal, normalise(choice.text)
        (personal.block if block else personal.forget)(word)
        choices, current = self._predict(), self._current
        self._show(
            choices, min(current, len(choices) - 1) if choices and current is not None else None
        )
        if block:
            message = self.tr("“{}” will not be suggested. You can unblock it in My Words.")
        elif any(each.text == choice.text for each in choices):
            message = self.tr("Forgot “{}”, but it is also in this text or in the dictionary.")
        else:
            message = self.tr("Forgot “{}”.")
        self._report(message.format(choice.text))

    def _report(self, message: str) -> None:
        self._narrator.announce(message)
        self.notice.emit(message)

    def _open_menu(self, choice: Choice, point: QPoint) -> None:
        if not choice.is_word:
            return
        menu = QMenu(self._editor)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setAccessibleName(self.tr("Suggestion"))
        forget, block = self.tr("&Forget “{}”"), self.tr("&Never Suggest “{}”")
        menu.addAction(forget.format(choice.text), lambda: self._remove(choice, block=False))
        menu.addAction(block.format(choice.text), lambda: self._remove(choice, block=True))
        menu.popup(point)

    def _follow_disturbance(self) -> None:
        self._is_dismissed = False
        self._idle.start()
        self.rest()

    def _read_ahead(self) -> None:
        """Have the engine read the text around a new caret now, and not within the next key."""
        if self._settings.show_suggestions and self._editor.hasFocus() and not self._choices:
            self._predict()
