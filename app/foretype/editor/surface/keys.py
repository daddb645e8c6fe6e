"""The actions whose keys a writer can change."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from PySide6.QtCore import QT_TRANSLATE_NOOP, QCoreApplication, QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from foretype.settings import Settings

_LONGEST_LIST = 9


class Scope(Enum):
    """When an action's keys work. At other times they keep their usual meaning."""

    TEXT = auto()
    """While writing, whenever there is something for the action to do."""
    LIST = auto()
    """After the list has been entered."""
    WINDOW = auto()
    """Always: the window puts these in its menus."""


@dataclass(frozen=True)
class KeyAction:
    name: str
    source_label: object
    default: tuple[str, ...]
    single: tuple[str, ...] = ()
    """What the "fewest keystrokes" preset adds, so that the action needs no chord."""
    scope: Scope = Scope.TEXT
    number: int = 0
    """The suggestion that it takes, counting from 1."""

    @property
    def label(self) -> str:
        label = QCoreApplication.translate("Keys", str(self.source_label))
        return label.format(number=self.number)

    def sequences(self, settings: Settings) -> list[QKeySequence]:
        """The keys in force, less any that this platform can't make sense of."""
        keys = map(QKeySequence, settings.keys.get(self.name, self.default))
        return [key for key in keys if key.toString()]


_TABLE = (
    KeyAction("take_first", QT_TRANSLATE_NOOP("Keys", "Take the first suggestion"), ("Tab",)),
    *(
        KeyAction(
            f"take_{number}",
            QT_TRANSLATE_NOOP("Keys", "Take suggestion {number}"),
            (f"Ctrl+{number}",),
            (f"F{number}",),
            number=number,
        )
        for number in range(1, _LONGEST_LIST + 1)
    ),
    KeyAction(
        "take_phrase",
        QT_TRANSLATE_NOOP("Keys", "Take the whole phrase"),
        ("Ctrl+Enter", "Ctrl+Return"),
        ("F12",),
    ),
    KeyAction(
        "take_phrase_word",
        QT_TRANSLATE_NOOP("Keys", "Take one word of the phrase"),
        ("Alt+Right",),
        ("Ins",),
    ),
    KeyAction(
        "enter_list", QT_TRANSLATE_NOOP("Keys", "Show and enter the list"), ("Alt+Down",), ("F10",)
    ),
    KeyAction("dismiss", QT_TRANSLATE_NOOP("Keys", "Dismiss until the next word"), ("Esc",)),
    KeyAction(
        "forget",
        QT_TRANSLATE_NOOP("Keys", "In the list: forget the word"),
        ("Del",),
        (),
        Scope.LIST,
    ),
    KeyAction(
        "block",
        QT_TRANSLATE_NOOP("Keys", "In the list: never suggest the word"),
        ("Shift+Del",),
        ("-",),
        Scope.LIST,
    ),
    KeyAction(
        "toggle_suggestions",
        QT_TRANSLATE_NOOP("Keys", "Turn suggestions on or off"),
        ("Ctrl+Shift+Space",),
        ("ScrollLock",),
        Scope.WINDOW,
    ),
    KeyAction(
        "pause_learning",
        QT_TRANSLATE_NOOP("Keys", "Pause learning"),
        ("Ctrl+Shift+L",),
        ("Pause",),
        Scope.WINDOW,
    ),
    KeyAction(
        "copy_all",
        QT_TRANSLATE_NOOP("Keys", "Copy the whole text"),
        ("Ctrl+Shift+C",),
        ("F11",),
        Scope.WINDOW,
    ),
    KeyAction(
        "speak_selection",
        QT_TRANSLATE_NOOP("Keys", "Speak the selection"),
        ("Ctrl+Shift+R",),
        ("Num+*",),
        Scope.WINDOW,
    ),
)
ACTIONS: Mapping[str, KeyAction] = {action.name: action for action in _TABLE}


def fewest_keystrokes() -> dict[str, list[str]]:
    """`Settings.keys` with a single key for every action."""
    return {action.name: [*action.single, *action.default] for action in _TABLE if action.single}


def keys_in_use(settings: Settings) -> list[QKeySequence]:
    """The keys that the window's other shortcuts must give way to."""
    actions = (action for action in _TABLE if action.scope is not Scope.LIST)
    return [key for action in actions for key in action.sequences(settings)]


class Keymap:
    """Finds the action for a key press, and the key to show for an action."""

    def __init__(self, settings: Settings) -> None:
        self._actions: dict[tuple[Scope, str], KeyAction] = {}
        self._keys: dict[str, list[QKeySequence]] = {}
        for action in _TABLE:
            keys = self._keys[action.name] = action.sequences(settings)
            if action.number and settings.pick_with_digits:
                keys.insert(0, QKeySequence(str(action.number)))
            for key in keys:
                self._actions.setdefault((action.scope, _portable(key)), action)

    def action(self, event: QKeyEvent, scope: Scope) -> KeyAction | None:
        key, modifiers = event.key(), event.modifiers()
        variants = [modifiers, modifiers & ~Qt.KeyboardModifier.KeypadModifier]
        if Qt.Key.Key_0 <= key <= Qt.Key.Key_9:
            # French keyboards, among others, need Shift for a digit.
            variants.append(modifiers & ~Qt.KeyboardModifier.ShiftModifier)
        for variant in variants:
            pressed = QKeySequence(QKeyCombination(variant, Qt.Key(key)))
            if action := self._actions.get((scope, _portable(pressed))):
                return action
        return None

    def hint(self, name: str, *, tab_indents: bool = False) -> str:
        """An action's first usable key, as this platform writes it; empty if it has none."""
        keys = (key for key in self._keys[name] if not (tab_indents and _portable(key) == "Tab"))
        return next((key.toString(QKeySequence.SequenceFormat.NativeText) for key in keys), "")


def _portable(key: QKeySequence) -> str:
    return key.toString().replace("Backtab", "Tab")
