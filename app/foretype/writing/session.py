"""One text being written: when its list shows, and what each key does to the list."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from foretype.errors import ForetypeError
from foretype.text.caret import word_before
from foretype.text.tokens import normalise
from foretype.writing.front_end import FrontEnd, Notice
from foretype.writing.keys import Keymap, KeyPress, Scope, parse
from foretype.writing.offer import Choice, choices_in, completions_in, confident_choices
from foretype.writing.pages.page import units
from foretype.writing.pages.places import CaretPlaces
from foretype.writing.proofing import Proofing
from foretype.writing.writer import Writer

if TYPE_CHECKING:
    from foretype.predict.engine import Engine
    from foretype.predict.sources.topic.topic import Topic
    from foretype.predict.suggestion import Suggestion
    from foretype.settings import Settings
    from foretype.writing.pages.page import Page

type Command = Callable[[], None]

_STEPS = {"down": 1, "up": -1}
_STEPS_IN_BAR = {**_STEPS, "right": 1, "left": -1}
_TAKING_KEYS = ("return", "enter", "tab")


class TypingSession:
    """The suggestions for one text. Events come in; edits go to the page, choices to the front end.

    Choices are worked out within each key press and dropped at any other change, so the ones on
    screen always belong to the text as it is.
    """

    def __init__(self, page: Page, settings: Settings, front_end: FrontEnd | None = None) -> None:
        self.writer = Writer(page)
        self.proofing = Proofing(page, self.writer)
        self.choices: list[Choice] = []
        """Those on screen: the words in order, and then the phrase."""
        self.highlighted: int | None = None
        """The index of the current choice, once the list has been entered."""
        self.tab_needs_letters = False
        """Whether Tab picks only within a word, so that it can still leave a form's field."""
        self._page = page
        self._front_end = front_end or FrontEnd()
        self._places = CaretPlaces()
        self._is_dismissed = False
        self._swallows_repeats = False
        """Whether the key that is being held has acted on the list already."""
        self._adopt(settings)
        page.observe(self)

    def set_engine(self, engine: Engine | None) -> None:
        """Without an engine there are no choices, and typed words wait to be learned."""
        self.writer.engine = engine
        self.proofing.reset()
        self._is_dismissed = False
        self.rest()

    def reply_to(self, message: str) -> None:
        """Let a message that the text answers inform the choices. An empty one ends that."""
        self.writer.reply_to(message)
        self.rest()

    def set_topic(self, topic: Topic | None) -> None:
        """Offer and accept a document's words, until the engine changes. They are not learned."""
        if self.writer.predictor:
            self.writer.predictor.topic = topic
        self.proofing.check_again()
        self.rest()

    def configure(self, settings: Settings) -> None:
        self.hide()
        self._adopt(settings)
        self.rest()

    # Keys

    def press(self, key: KeyPress) -> bool:
        """Offer a key to the list. If this returns False, the key has its usual job."""
        command = self.command_for(key)
        if command:
            command()
        return command is not None

    def command_for(self, key: KeyPress) -> Command | None:
        """What `press` would do. A key that is held down acts once, unless it steps."""
        if not key.is_repeat:
            self._swallows_repeats = False
        if command := self._step_command(key):
            return command
        if key.is_repeat:
            return (lambda: None) if self._swallows_repeats else None
        command = self._list_command(key) or self._text_command(key) or self._place_command(key)
        return partial(self._run_once, command) if command else None

    def type(self, text: str, as_usual: Callable[[], object]) -> None:
        """Handle a key that types `text`, or with no text one that deletes, and then suggest.

        `as_usual` does the key's usual job on the page, and is not called if an edit replaces it.
        """
        self.choices, self.highlighted = [], None
        was_usual = self.writer.press(text, as_usual)
        if self._is_dismissed:
            self._is_dismissed = bool(word_before(self.writer.before()))
        if text:
            self._front_end.typed(joined_pick=not was_usual)
        self._suggest()

    def keys_for(self, choice: Choice) -> list[str]:
        """The keys that take a choice just now, the one to show first."""
        own = self.keymap.keys("take_phrase" if choice.is_phrase else f"take_{choice.number}")
        if choice.number != 1 or self.highlighted is not None:
            return own
        return [key for key in self.keymap.keys("take_first") if not self._is_kept(key)] + own

    # The list

    def pick(self, choice: Choice, rest_of_phrase: Suggestion | None = None) -> None:
        self.choices, self.highlighted, self._is_dismissed = [], None, False
        if choice.places and self._page.can_move_caret:
            self._pick_with_places(choice)
        else:
            self.writer.pick(choice.suggestion, choice.typed)
        self._front_end.picked(choice.text)
        self._suggest(rest_of_phrase)

    def step(self, distance: int = 1) -> None:
        """Move the highlight round the list. The first step enters it, and shows it if need be."""
        choices, index = self.choices, 0
        if self.highlighted is not None:
            index = self.highlighted + distance
        elif not choices or self._settings.list_style == "inline":
            choices = self._predict()
        self._is_dismissed = False
        self._show(choices, index % len(choices) if choices else None)
        if self.highlighted is not None:
            self._front_end.highlighted(self.choices[self.highlighted].text)
        elif not self.choices:
            self._front_end.notify(Notice.NO_SUGGESTIONS, "")

    def dismiss(self) -> None:
        """Hide the list until the next word."""
        self._is_dismissed = True
        self.hide()

    def forget(self, choice: Choice) -> None:
        self._remove(choice, block=False)

    def block(self, choice: Choice) -> None:
        self._remove(choice, block=True)

    def hide(self) -> None:
        """Hide the list until the next key."""
        self._show([])
        self._front_end.offered("")

    def rest(self) -> None:
        """Show what belongs on screen when nothing has just been typed: only the bar's choices."""
        if self._is_always_shown:
            self._refresh()
        elif self.choices:
            self._show([])
        self._front_end.offered("")

    def show_again(self) -> None:
        """Show the same choices, because the room for them has changed."""
        if self.choices:
            self._show(self.choices, self.highlighted)

    def read_ahead(self) -> None:
        """Have the engine read the text around a new caret now, and not within the next key."""
        if self._settings.show_suggestions and not self.choices:
            self._predict()

    # The page

    def changed(self, position: int, removed: int, added: int, *, by_undo: bool = False) -> None:
        self._places.follow(position, removed, added)
        self.writer.changed(position, removed, added, by_undo=by_undo)
        self.proofing.changed(position, removed, added)

    def moved(self) -> None:
        self.proofing.moved()
        if not self.writer.is_writing:
            self.writer.moved()
            self._places.follow_caret(self._page.caret)
            self._is_dismissed = False
            self.rest()

    def finish(self) -> None:
        """Learn all that has been written, but for the words that proofreading doubts."""
        self.writer.learn_last_word()
        with suppress(ForetypeError):  # A damaged model must not keep a text from closing.
            self.proofing.finish()
        self.writer.finish()

    def turn_page(self) -> None:
        """Call before the page is closed or its whole text replaced: what was written stands."""
        self._places.clear()
        self.finish()
        self.writer.turn_page()

    @property
    def _is_always_shown(self) -> bool:
        return self._settings.list_style == "bar" and self._settings.show_suggestions

    def _adopt(self, settings: Settings) -> None:
        self._settings = settings
        self.keymap = Keymap(settings)
        self.writer.auto_capitals = settings.auto_capitals
        self.writer.is_paused = settings.pause_learning

    def _suggest(self, rest_of_phrase: Suggestion | None = None) -> None:
        self._refresh(rest_of_phrase)
        self._front_end.offered(self.choices[0].text if self.choices else "")

    def _refresh(self, rest_of_phrase: Suggestion | None = None) -> None:
        wanted = self._settings.show_suggestions and not self._is_dismissed
        choices = self._predict(rest_of_phrase) if wanted else []
        self._show(confident_choices(choices) if self._settings.list_style == "inline" else choices)

    def _predict(self, rest_of_phrase: Suggestion | None = None) -> list[Choice]:
        if self._page.has_selection or not self._page.takes_picks:
            return []
        try:
            prediction = self.writer.predict(self._settings.suggestion_count)
        except ForetypeError as error:  # Damage in a model shows only when that part is read.
            self._front_end.notify(Notice.ERROR, str(error))
            return []
        if rest_of_phrase and not prediction.typed:
            prediction = replace(prediction, phrase=rest_of_phrase)
        choices = choices_in(prediction if self._page.can_erase else completions_in(prediction))
        return [choice.filled_in(self._front_end.clipboard) for choice in choices]

    def _show(self, choices: list[Choice], highlighted: int | None = None) -> None:
        current = None if highlighted is None else choices[highlighted]
        self.highlighted = highlighted  # The front end asks for keys, which depend on it.
        self.choices = self._front_end.show(choices, highlighted)
        self.highlighted = self.choices.index(current) if current in self.choices else None

    def _pick_with_places(self, choice: Choice) -> None:
        start, text = self._page.caret - units(choice.typed), choice.text
        self.writer.pick(choice.suggestion, choice.typed, spaced=False)
        first, *others = (start + units(text[:index]) for index in (*choice.places, len(text)))
        self._page.move_to(first)
        self._places = CaretPlaces(start, others)
        if self._places.after(first) is not None:
            self._front_end.notify(Notice.NEXT_PLACE, "")

    def _go_to(self, place: int) -> None:
        self._page.move_to(place)
        self._suggest()

    def _remove(self, choice: Choice, *, block: bool) -> None:
        if self.writer.engine is None or not choice.is_word:
            self._front_end.notify(Notice.NOT_A_WORD, "")
            return
        personal = self.writer.engine.personal
        (personal.block if block else personal.forget)(normalise(choice.text))
        choices, index = self._predict(), self.highlighted
        self._show(choices, min(index, len(choices) - 1) if choices and index is not None else None)
        is_listed = any(each.text == choice.text for each in choices)
        forgotten = Notice.FORGOTTEN_BUT_LISTED if is_listed else Notice.FORGOTTEN
        self._front_end.notify(Notice.BLOCKED if block else forgotten, choice.text)

    def _run_once(self, command: Command) -> None:
        self._swallows_repeats = True
        command()

    def _step_command(self, key: KeyPress) -> Command | None:
        steps = _STEPS_IN_BAR if self._is_always_shown else _STEPS
        distance = steps.get(_unmodified(key)) if self.highlighted is not None else None
        return partial(self.step, distance) if distance else None

    def _list_command(self, key: KeyPress) -> Command | None:
        if self.highlighted is None:
            return None
        choice = self.choices[self.highlighted]
        if action := self.keymap.action(key, Scope.LIST):
            return partial(self.block if action.name == "block" else self.forget, choice)
        return partial(self.pick, choice) if _unmodified(key) in _TAKING_KEYS else None

    def _text_command(self, key: KeyPress) -> Command | None:
        action = self.keymap.action(key, Scope.TEXT)
        if action is None:
            return None
        by_number = {choice.number: choice for choice in self.choices}
        match action.name:
            case "enter_list" if self.writer.engine:
                return self.step  # It steps too: with Enter, two switches are enough.
            case "dismiss" if self.choices:
                return self.dismiss
            case "take_phrase" if None in by_number:
                return partial(self.pick, by_number[None])
            case "take_phrase_word" if None in by_number:
                return partial(self.pick, *by_number[None].split())
            case "take_first" if 1 in by_number and not self._is_kept(key.name):
                return partial(self.pick, by_number[1])
        return partial(self.pick, by_number[action.number]) if action.number in by_number else None

    def _place_command(self, key: KeyPress) -> Command | None:
        if (place := self._places.after(self._page.caret)) is None:
            return None
        keys: dict[str, Command] = {"tab": partial(self._go_to, place), "esc": self._places.clear}
        return keys.get(_unmodified(key))

    def _is_kept(self, key: str) -> bool:
        """Whether this is Tab, where it has another job than picking."""
        if parse(key) != (frozenset(), "tab"):
            return False
        if self._places.after(self._page.caret) is not None:
            return True
        line = self.writer.before().rpartition("\n")[2]
        return not (word_before(line) if self.tab_needs_letters else line.strip())


def _unmodified(key: KeyPress) -> str:
    """The key's name in lower case, or nothing if a modifier was held."""
    held, name = parse(key.name)
    return "" if held - {"num"} else name
