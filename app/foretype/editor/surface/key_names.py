"""Qt's key events and key sequences, to and from the key names of `foretype.writing.keys`."""

import sys
from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QKeyEvent, QKeySequence

from foretype.settings import Settings
from foretype.writing.keys import ACTIONS, KeyAction, KeyPress, Scope, keys_of

# The keys 1 to 9 of the number row: virtual key codes on macOS, and scan codes elsewhere.
_NUMBER_ROWS = {"darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25), "win32": tuple(range(2, 11))}
_NUMBER_ROW = _NUMBER_ROWS.get(sys.platform, range(10, 19))
_DIGITS = {code: str(digit) for digit, code in enumerate(_NUMBER_ROW, start=1)}


class KeyReader:
    """Reads one widget's key events."""

    def __init__(self) -> None:
        self._released: tuple[int, int] | None = None

    def note_release(self, event: QKeyEvent) -> None:
        self._released = _stamp(event) if event.nativeScanCode() else None

    def key_press(self, event: QKeyEvent) -> KeyPress:
        # X11 sends a repeat as a release and a press with one time. Qt marks it as a repeat only
        # if the press has arrived when the release is handled, which on a busy machine it has not.
        is_repeat = event.isAutoRepeat() or _stamp(event) == self._released
        code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
        name = QKeySequence(event.keyCombination()).toString()
        return KeyPress(name, is_repeat, _DIGITS.get(code, ""))


def _stamp(event: QKeyEvent) -> tuple[int, int]:
    return event.key(), event.timestamp()


def action_label(action: KeyAction) -> str:
    return QCoreApplication.translate("Keys", action.label).format(number=action.number)


def sequences(action: KeyAction, settings: Settings) -> list[QKeySequence]:
    """The keys in force, less any that this platform can't make sense of."""
    return [key for key in map(QKeySequence, keys_of(action, settings)) if key.toString()]


def keys_in_use(settings: Settings) -> list[QKeySequence]:
    """The keys that the window's other shortcuts lose. The list only borrows its keys."""
    actions = (action for action in ACTIONS.values() if action.scope is Scope.WINDOW)
    return [key for action in actions for key in sequences(action, settings)]


def key_hint(keys: Iterable[str]) -> str:
    """The first usable key, as this platform writes it; empty if there is none."""
    return next(filter(None, map(_native_name, keys)), "")


@cache
def _native_name(key: str) -> str:
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
