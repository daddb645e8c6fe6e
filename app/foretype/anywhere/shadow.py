"""Foretype's copy of the text around the caret in another program.

The copy is built from the keys. What the program reports of its text only seeds and checks it,
because reports come late, cover only a few words, or stop coming.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from foretype.anywhere.events import LET_THROUGH, Key, Outcome
from foretype.anywhere.privacy import Field
from foretype.text import punctuation
from foretype.text.tokens import START
from foretype.writing.keys import parse
from foretype.writing.pages.memory_page import MemoryPage
from foretype.writing.pages.page import Edit, units
from foretype.writing.session import TypingSession

if TYPE_CHECKING:
    from foretype.settings import Settings
    from foretype.writing.front_end import FrontEnd

LONGEST_REPORT = 20_000
"""How many characters are kept on each side of the caret."""
_COMPARED = 40
_LONGEST_LAG = 32
"""How many keys behind a report may be."""
_LONGEST_BACKLOG = 150
_MID_SENTENCE = "0 "
"""Stands for unknown text before the caret, so that the next word does not open a sentence."""
_ALIKE = str.maketrans(
    dict.fromkeys(punctuation.QUOTES + punctuation.APOSTROPHES + "\"'", "'")
    | dict.fromkeys("\xa0\u202f", " ")
)


class Shadow:
    """The typing session of one field, kept in step with the field's real text."""

    def __init__(self, field: Field, settings: Settings, front_end: FrontEnd) -> None:
        self._page = MemoryPage(can_erase=field.can_erase)
        self.session = TypingSession(self._page, settings, front_end)
        self.session.tab_needs_letters = True
        self._may_be_masked = field.may_be_masked
        self.is_plain = True
        """False from a use of the list to the next word's end, while ordinary keys may be taken."""
        self._is_started = False
        self._filler = ""
        """What stands on the page for the text that could not be seen."""
        self._report: tuple[str, str] | None = None
        """The text before and after the caret, while it waits for the first key."""
        self._unplaced: str | None = ""
        """What has been typed where the text around it is not known. None once it is."""
        self._earlier: deque[str] = deque(maxlen=_LONGEST_LAG)
        """How the line ended before each key that no report has confirmed."""

    @property
    def awaits_echo(self) -> bool:
        """Whether the program has yet to show that it displays what is typed at this place.

        Until then no key reaches the session, as it may be part of a password.
        """
        return self._may_be_masked and not self._is_started

    def key(self, key: Key) -> Outcome:
        held, name = parse(key.press.name)
        text = "\n" if name in ("return", "enter") and held <= {"shift", "num"} else key.text
        erase = {"backspace": self._page.backspace, "del": self._page.delete}.get(name)
        if self.awaits_echo:
            self._unplaced = f"{self._unplaced}{key.text}"[-_LONGEST_LAG:] if key.text else ""
            return LET_THROUGH
        if command := self.session.command_for(key.press):
            return Outcome(is_taken=True, edit=self.use_list(command))
        if text:
            return self._type(text)
        if erase and held <= {"num"}:
            self._erase(erase, is_backwards=name == "backspace")
        else:
            self.lose_place()
        return LET_THROUGH

    def use_list(self, command: Callable[[], object]) -> Edit | None:
        """Run a pick, or another of the list's commands."""
        self.is_plain = False
        return self._run(command)

    def _run(self, command: Callable[[], object]) -> Edit | None:
        """Run a key or a pick on the copy, and return the edit that the program needs."""
        self._start()
        before = self._before()
        edit = self._page.edit_made_by(command)
        if self._before() != before:
            self._earlier.append(_loosely(before))
        if edit is None:
            return None
        if edit.erase_before:  # The program may report the text when the edit is half made.
            self._earlier.append(_loosely(before.removesuffix(edit.erase_before)))
        self._unplaced = None
        if edit.text_after:
            self._page.move_to(self._page.caret + units(edit.text_after))
        return replace(edit, text=edit.text + edit.text_after, text_after="")

    def text_seen(self, before: str, after: str) -> None:
        """Take a report of the text. It alone never shows a list, and it is never learned."""
        before, after = before[-LONGEST_REPORT:], after[:LONGEST_REPORT]
        line, typed = _loosely(before), self._unplaced or ""
        if any(map(str.isalnum, typed)) and line.endswith(_loosely(typed)) and "\n" not in typed:
            self._place(before[: -len(typed)], before[-len(typed) :], after)
        elif self.awaits_echo:
            return
        elif self._is_started and _agrees(line, _loosely(self._before())):
            self._earlier.clear()
        elif not any(_agrees(line, earlier) for earlier in self._earlier):
            self.lose_place()
            self._report = None if self._may_be_masked else (before, after)

    def proofread(self) -> bool:
        """Check a little of what was typed, to unlearn wrong words. True if there is more to do.

        It waits for the end of a sentence, or of a long run of words, which spares most keys.
        """
        backlog = self.session.proofing.backlog
        is_due = backlog >= _LONGEST_BACKLOG or (backlog > 0 and self._is_between_sentences())
        return is_due and self.session.proofing.work_on_backlog() is not None

    def lose_place(self) -> None:
        """The caret may have moved, or the text changed. What was written so far stands."""
        if self._is_started:
            self._load("", "")
        self._is_started, self._filler, self._unplaced = False, _MID_SENTENCE, ""
        self._report = None

    def _place(self, before: str, typed: str, after: str) -> None:
        """Put what was typed into the text that has turned out to be around it."""
        if self._is_started and not (before or after or self._filler):
            self._unplaced = None
            return
        self._load(before, after)
        writer = self.session.writer
        # The keys have gone through already, so it is too late to change them.
        adds_capitals, writer.auto_capitals = writer.auto_capitals, False
        self.session.type(typed, partial(self._page.insert, typed))
        writer.auto_capitals = adds_capitals

    def _type(self, text: str) -> Outcome:
        edit = self._run(partial(self.session.type, text, partial(self._page.insert, text)))
        if edit is None:
            self.is_plain |= text.isspace()
            if self._unplaced is not None:
                self._unplaced += text
            return LET_THROUGH
        if text == "\n":  # The real key may send a message, which a line break would not do.
            return Outcome(edit=replace(edit, text=edit.text.removesuffix("\n")))
        return Outcome(is_taken=True, edit=edit)

    def _erase(self, erase: Callable[[], None], *, is_backwards: bool) -> None:
        self._start()
        if is_backwards and self._page.caret <= len(self._filler):
            self.lose_place()
            return
        command = partial(self.session.type, "", erase)
        if self._run(command) == Edit("") and is_backwards:
            self._run(command)  # The first took only a pick's space that had not been sent.
        if self._unplaced and is_backwards:
            self._unplaced = self._unplaced[:-1]

    def _start(self) -> None:
        """Fill the page at the first key. Some programs report a password, but send no keys."""
        if self._is_started:
            return
        if self._report:
            self._load(*self._report)
        else:
            self._page.load(self._filler)
            self._is_started, self._unplaced = True, ""

    def _load(self, before: str, after: str) -> None:
        self.session.turn_page()
        self._page.load(before, after if self._page.can_erase else "")
        self.session.hide()
        self._is_started, self._filler, self._unplaced = True, "", None
        self._earlier.clear()

    def _is_between_sentences(self) -> bool:
        before, tokenizer = self._before(), self.session.writer.tokenizer
        return before[-1:].isspace() and tokenizer.context(before, 1)[-1] == START

    def _before(self) -> str:
        caret = self._page.caret
        return self._page.read(max(caret - 4 * _COMPARED, len(self._filler)), caret)


def _agrees(reported: str, own: str) -> bool:
    """Whether two lines end alike. Either may be known only in part."""
    # A pick's space may not have been sent, and LibreOffice leaves a last space out.
    reported, own = reported.rstrip(" "), own.rstrip(" ")
    if reported and own:
        return reported.endswith(own) or own.endswith(reported)
    return reported == own


def _loosely(before: str) -> str:
    """The end of the last line, without what word processors change: capitals and quotes."""
    return before[-_COMPARED:].rpartition("\n")[2].translate(_ALIKE).lower()
