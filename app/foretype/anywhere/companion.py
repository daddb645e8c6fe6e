"""Follows the focus from field to field, and suggests in those where it may."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rapidfuzz.distance import Prefix

from foretype.anywhere.editor_focus import EditorFocus
from foretype.anywhere.events import LET_THROUGH, Key, Outcome, Row
from foretype.anywhere.privacy import Field, FieldKind, refusal
from foretype.anywhere.shadow import Shadow
from foretype.writing.front_end import FrontEnd, Notice
from foretype.writing.keys import ACTIONS, Keymap, Scope, keys_of, parse

if TYPE_CHECKING:
    from foretype.predict.engine import Engine
    from foretype.settings import Settings
    from foretype.writing.offer import Choice
    from foretype.writing.pages.page import Edit

_SWITCH = "toggle_suggestions"
_REMEMBERED_PROGRAMS = 10
_LONGEST_ROW = 60


def settings_elsewhere(settings: Settings) -> Settings:
    """The profile's settings, as they apply outside the editor."""
    # Ctrl+Enter sends a message in many programs, so it takes a phrase only if it was chosen to.
    phrase_keys = [
        key
        for key in keys_of(ACTIONS["take_phrase"], settings)
        if parse(key)[1] not in ("enter", "return")
    ]
    return replace(
        settings,
        list_style="popup",
        show_suggestions=True,
        keys={"take_phrase": phrase_keys} | settings.keys,
        pause_learning=settings.pause_learning or not settings.anywhere_learning,
    )


class Companion(FrontEnd):
    """All that Foretype knows about other programs. It serves one thread, and never waits."""

    def __init__(self, settings: Settings) -> None:
        self.is_on = True
        self.verdicts: dict[str, str] = {}
        """For the programs that were typed in last, why nothing was suggested; else empty."""
        self._engine: Engine | None = None
        self._field = Field()
        self._shadow: Shadow | None = None
        """None in a field that Foretype keeps out of."""
        self._message = ""
        self._editor_focus = EditorFocus()
        self._is_first_key = True
        self.configure(settings)

    def set_engine(self, engine: Engine | None) -> None:
        self._engine = engine
        if engine:
            engine.configure(self._settings)
        if self._shadow:
            self._shadow.session.set_engine(engine)

    def configure(self, settings: Settings) -> None:
        self._settings = settings_elsewhere(settings)
        self._keymap = Keymap(self._settings)
        if self._shadow and refusal(self._field, settings):
            self.focus(self._field)
        elif self._shadow:
            self._shadow.session.configure(self._settings)
        self.set_engine(self._engine)

    def focus(self, field: Field) -> None:
        """Leave the field that had the focus, and enter this one. `Field()` stands for none."""
        left, self._shadow, self._field, self._message = self._shadow, None, field, ""
        self._is_first_key = True
        if left:
            left.session.turn_page()

    def switch(self, is_on: bool) -> None:
        self.is_on = is_on
        self.focus(self._field)

    def may_take(self, key: Key) -> bool:
        """False if the key is sure to go through as it is. Any thread may ask.

        Keys that go through can't change the answer, so it holds while some are still queued.
        """
        shadow = self._shadow
        if self._settings.auto_capitals or (shadow and not shadow.is_plain):
            return True
        return any(self._keymap.action(key.press, scope) for scope in (Scope.TEXT, Scope.WINDOW))

    def key(self, key: Key) -> Outcome:
        if not key.press.is_repeat:
            self._message = ""
        if self._is_first_key and self._editor_focus.is_held():
            self.focus(Field(FieldKind.EDITOR, "Foretype"))
        self._is_first_key = False
        action = self._keymap.action(key.press, Scope.WINDOW)
        if action and action.name == _SWITCH and not refusal(self._field, self._settings):
            if not key.press.is_repeat:
                self.switch(not self.is_on)
                self._message = "Foretype is on." if self.is_on else "Foretype is off."
            return Outcome(is_taken=True)
        shadow = self._enter()
        outcome = shadow.key(key) if shadow else LET_THROUGH
        if key.text.isalnum():  # Other keys await no echo: Alt+Tab must not undo a good verdict.
            self._record_verdict()
        return outcome

    def text_seen(self, before: str, after: str) -> None:
        if shadow := self._enter():
            shadow.text_seen(before, after)
            if not shadow.awaits_echo and self._field.program in self.verdicts:
                self._record_verdict()

    def lose_place(self) -> None:
        if self._shadow:
            self._shadow.lose_place()

    def proofread(self) -> bool:
        """Use a few spare milliseconds. True if more are wanted."""
        return self._shadow is not None and self._shadow.proofread()

    def pick(self, index: int) -> Edit | None:
        if not self._shadow or index not in range(len(self._shadow.session.choices)):
            return None
        session = self._shadow.session
        return self._shadow.use_list(partial(session.pick, session.choices[index]))

    def view(self) -> tuple[list[Row], int | None, str]:
        """What belongs on screen: the arguments of `Display.show`."""
        if not self._shadow:
            return [], None, self._message
        session = self._shadow.session
        rows = [
            Row(next(iter(session.keys_for(choice)), ""), _on_one_line(choice.text))
            for choice in session.choices
        ]
        return rows, session.highlighted, self._message

    def show(self, choices: list[Choice], highlighted: int | None) -> list[Choice]:
        if not self._field.erases_only_ascii:
            return choices
        return [choice for choice in choices if _erased_by(choice).isascii()]

    def notify(self, notice: Notice, detail: str) -> None:
        self._message = notice.format(detail)

    def _enter(self) -> Shadow | None:
        if not self._shadow and self.is_on and not refusal(self._field, self._settings):
            self._shadow = Shadow(self._field, self._settings, self)
            self._shadow.session.set_engine(self._engine)
        return self._shadow

    def _record_verdict(self) -> None:
        verdict = refusal(self._field, self._settings)
        if self._shadow and self._shadow.awaits_echo:
            verdict = "the field has not shown what was typed, so it may hold a password"
        self.verdicts.pop(self._field.program, None)
        self.verdicts[self._field.program] = verdict
        if len(self.verdicts) > _REMEMBERED_PROGRAMS:
            del self.verdicts[next(iter(self.verdicts))]


def _erased_by(choice: Choice) -> str:
    return choice.typed[Prefix.similarity(choice.typed, choice.text) :]


def _on_one_line(text: str) -> str:
    text = text.replace("\n", " ↵ ").rstrip()
    return text if len(text) <= _LONGEST_ROW else text[: _LONGEST_ROW - 1] + "…"
