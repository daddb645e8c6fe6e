"""The actions whose keys a writer can change, and the keys that they have.

A key is named as in `settings.json`: `Tab`, `F2`, `Ctrl+Return`, `Shift+Del`, `Num+*`. On macOS,
`Ctrl` is the Command key and `Meta` is the Control key.
"""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from foretype.settings import Settings

_LONGEST_LIST = 9
_MODIFIERS = ("Meta", "Ctrl", "Alt", "Shift", "Num")
_modifier = re.compile(rf"({'|'.join(_MODIFIERS)})\+(?=.)", re.IGNORECASE)
_SYNONYMS = {"backtab": "tab", "delete": "del", "escape": "esc", "insert": "ins"}


@dataclass(frozen=True)
class KeyPress:
    """One press of a key, with the modifiers that were held."""

    name: str
    is_repeat: bool = False
    """Whether the keyboard sent it because the key is being held down."""
    digit: str = ""
    """For a key of the number row, the digit of its position, whatever the layout types there."""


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
    """Something that a key can be given to."""

    name: str
    label: str
    """For the writer to read, once translated and given its `number`."""
    default: tuple[str, ...]
    single: tuple[str, ...] = ()
    """What the "Fewest keystrokes" preset adds, so that the action needs no chord."""
    scope: Scope = Scope.TEXT
    number: int = 0
    """The suggestion that it takes, counting from 1."""


_TABLE = (
    KeyAction("take_first", "Take the first suggestion", ("Tab",)),
    *(
        KeyAction(f"take_{n}", "Take suggestion {number}", (f"F{n}", f"Ctrl+{n}"), number=n)
        for n in range(1, _LONGEST_LIST + 1)
    ),
    KeyAction("take_phrase", "Take the whole phrase", ("F12", "Ctrl+Enter", "Ctrl+Return")),
    KeyAction("take_phrase_word", "Take one word of the phrase", ("Alt+Right",), ("Ins",)),
    KeyAction("enter_list", "Show and enter the list", ("Alt+Down",), ("F10",)),
    KeyAction("dismiss", "Dismiss until the next word", ("Esc",)),
    KeyAction("forget", "In the list: forget the word", ("Del",), (), Scope.LIST),
    KeyAction("block", "In the list: never suggest the word", ("Shift+Del",), ("-",), Scope.LIST),
    KeyAction(
        "toggle_suggestions",
        "Turn suggestions on or off",
        ("Ctrl+Shift+Space",),
        ("ScrollLock",),
        Scope.WINDOW,
    ),
    KeyAction("pause_learning", "Pause learning", ("Ctrl+Shift+L",), ("Pause",), Scope.WINDOW),
    KeyAction("copy_all", "Copy the whole text", ("Ctrl+Shift+C",), ("F11",), Scope.WINDOW),
    KeyAction("copy_and_clear", "Copy and clear", ("Ctrl+Shift+X",), ("Num+/",), Scope.WINDOW),
    KeyAction(
        "speak_selection", "Speak the selection", ("Ctrl+Shift+R",), ("Num+*",), Scope.WINDOW
    ),
)
# On macOS, Option and an arrow move the caret and F11 shows the desktop. A Mac laptop has no
# Insert, Pause, Scroll Lock, keypad or forward Delete. Each entry is `default` and `single`.
_ON_MACOS = {
    "take_phrase": (("F12", "Ctrl+Return", "Ctrl+Enter"), ()),
    "take_phrase_word": (("Ctrl+Alt+Right",), ()),
    "enter_list": (("Ctrl+Alt+Down",), ("F10",)),
    "forget": (("Ctrl+Backspace", "Del"), ("=",)),
    "block": (("Ctrl+Shift+Backspace", "Shift+Del"), ("-",)),
    "toggle_suggestions": (("Ctrl+Shift+Space",), ()),
    "pause_learning": (("Ctrl+Shift+L",), ()),
    "copy_all": (("Ctrl+Shift+C",), ()),
    "copy_and_clear": (("Ctrl+Shift+X",), ()),
    "speak_selection": (("Ctrl+Shift+R",), ()),
}


def actions_on(platform: str) -> dict[str, KeyAction]:
    """The actions by name, with the keys that suit a value of `sys.platform`."""
    actions = {action.name: action for action in _TABLE}
    for name, (default, single) in _ON_MACOS.items() if platform == "darwin" else ():
        actions[name] = replace(actions[name], default=default, single=single)
    return actions


ACTIONS: Mapping[str, KeyAction] = actions_on(sys.platform)


def fewest_keystrokes() -> dict[str, list[str]]:
    """`Settings.keys` with a single key for every action that the keyboard has one for."""
    return {each.name: [*each.single, *each.default] for each in ACTIONS.values() if each.single}


def keys_of(action: KeyAction, settings: Settings) -> list[str]:
    """An action's keys. It loses a default key that the writer has given to another action."""
    if action.name in settings.keys:
        return list(settings.keys[action.name])
    chosen = {parse(key) for name in ACTIONS for key in settings.keys.get(name, ())}
    return [key for key in action.default if parse(key) not in chosen]


@lru_cache(256)
def parse(key: str) -> tuple[frozenset[str], str]:
    """A key's modifiers and its own name, in lower case: ({"ctrl"}, "return")."""
    name = _modifier.sub("", key).lower()
    return frozenset(map(str.lower, _modifier.findall(key))), _SYNONYMS.get(name, name)


class Keymap:
    """Finds the action for a key press, and the keys to show for an action."""

    def __init__(self, settings: Settings) -> None:
        self._actions: dict[tuple[Scope, frozenset[str], str], KeyAction] = {}
        self._keys: dict[str, list[str]] = {}
        for action in ACTIONS.values():
            keys = self._keys[action.name] = keys_of(action, settings)
            if action.number and settings.pick_with_digits:
                keys.insert(0, str(action.number))
            for key in keys:
                self._actions.setdefault((action.scope, *parse(key)), action)

    def keys(self, action_name: str) -> list[str]:
        """The one to show comes first."""
        return self._keys[action_name]

    def action(self, press: KeyPress, scope: Scope) -> KeyAction | None:
        held, name = parse(press.name)
        variants = [(held, name), (held - {"num"}, name)]
        if name.isdigit():  # French keyboards, among others, need Shift for a digit.
            variants.append((held - {"shift"}, name))
        if press.digit and held == {"ctrl"}:
            variants.append((held, press.digit))
        actions = (self._actions.get((scope, *variant)) for variant in variants)
        return next(filter(None, actions), None)
