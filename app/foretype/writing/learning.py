"""Which words are the writer's own, and when they count.

The unit is a chunk, a run of characters between white space, so that no fragment of a password is
ever taken for a word. A chunk is learned when the caret leaves it, if all its letters were typed or
picked. An edit that touches it retracts the lesson, and it is judged afresh when the caret leaves.
Only learned chunks serve as its context, since a context is stored too.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right, insort
from dataclasses import dataclass
from enum import Enum, auto
from operator import attrgetter
from typing import TYPE_CHECKING

from foretype.text.tokens import is_word, opens_sentence
from foretype.writing.page import Page, units
from foretype.writing.ranges import Ranges

if TYPE_CHECKING:
    from foretype.personal.words import Lesson, PersonalWords

_RETRACTABLE = 2000
"""Lessons beyond this many stand for good, which bounds the work of an edit."""
_PASSAGE = 3
"""Deleting this many words at a stroke is clearing up or cutting, not correcting."""
_CONTEXT = 200
_BARRIER = "*"
"""Stands in a context for words that are left out."""

_chunks = re.compile(r"\S+").finditer
_start, _end = attrgetter("start"), attrgetter("end")


class Cause(Enum):
    WRITING = auto()
    """A key, an input method or a pick."""
    UNDO = auto()
    OTHER = auto()
    """Opening, pasting, dropping, replacing, or writing while learning is paused."""


@dataclass(slots=True)
class _Learned:
    start: int
    end: int
    lesson: Lesson


class Learner:
    """Teaches the personal store what is written on one page."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._personal: PersonalWords | None = None
        self._learned: list[_Learned] = []
        self._unlearned = Ranges()
        self._own_removal: tuple[int, int] | None = None
        self._undone_at: int | None = None

    def teach(self, personal: PersonalWords) -> None:
        """Choose the store. Until there is one, the writer's words wait for it."""
        if personal is not self._personal:
            self._personal, self._learned = personal, []

    def follow(self, position: int, removed: int, added: int, cause: Cause) -> None:
        """Take note of a change that has been made to the page."""
        self._retract(position, removed, added, cause)
        if cause is Cause.UNDO:
            is_own = self._own_removal == (position, added)
            self._own_removal = None if added else self._own_removal
        else:
            is_own = cause is Cause.WRITING
            if removed:
                was_own = self._unlearned.covers(position, position + removed)
                self._own_removal = (position, removed) if was_own else None
        self._undone_at = position + added if cause is Cause.UNDO else None

        self._unlearned.follow(position, removed, added)
        if is_own:
            self._unlearned.add(position, position + added)

    def review(self, caret: int | None) -> None:
        """Learn every finished chunk: all but the one at the caret."""
        if self._personal is None:
            return
        ranges, self._unlearned = self._unlearned, Ranges()
        for low, high in ranges:
            for start, end, chunk in _chunks_around(self._page, low, high):
                if caret is not None and start <= caret <= end:
                    self._unlearned.add(max(start, low), min(end, high))
                elif end != self._undone_at and self._is_own(start, end, low, high):
                    self._learn(self._personal, start, end, chunk)

    def _retract(self, position: int, removed: int, added: int, cause: Cause) -> None:
        first = bisect_left(self._learned, position, key=_end)
        last = bisect_right(self._learned, position + removed, key=_start)
        touched = self._learned[first:last]
        del self._learned[first:last]
        for later in self._learned[first:]:
            later.start += added - removed
            later.end += added - removed

        gone = [position <= word.start and word.end <= position + removed for word in touched]
        is_passage = cause is not Cause.UNDO and sum(gone) >= _PASSAGE
        for word, is_gone in zip(touched, gone, strict=True):
            if self._personal is not None and not (is_passage and is_gone):
                self._personal.retract(word.lesson)
                self._unlearned.add(word.start, word.end)

    def _is_own(self, start: int, end: int, low: int, high: int) -> bool:
        """Whether all of a chunk but its punctuation lies within the writer's own range."""
        foreign = self._page.read(start, low) + self._page.read(high, end)
        return not any(map(str.isalnum, foreign))

    def _learn(self, personal: PersonalWords, start: int, end: int, chunk: str) -> None:
        before = self._page.read(start - _CONTEXT, start)
        if (own := self._own_context(start)) is not None:
            # A label that was pasted or opened, such as `Password:`, still marks a secret.
            if not any(map(is_word, personal.reader.read(chunk, before).tokens)):
                return
            opens = opens_sentence(personal.tokenizer.context(before.removesuffix(own), 3))
            before = own if opens else f"{_BARRIER} {own}"
        ending = "\n" if self._page.read(end, end + 1) == "\n" else ""
        lesson = personal.learn(chunk + ending, before=before)
        insort(self._learned, _Learned(start, end, lesson), key=_start)
        if len(self._learned) > _RETRACTABLE:
            del self._learned[0 if self._learned[0].lesson is not lesson else -1]

    def _own_context(self, start: int) -> str | None:
        """The learned text before a position, back to what is not to be stored even as context.

        None if there is nothing of that kind nearby.
        """
        low = max(0, start - _CONTEXT)
        first = bisect_right(self._learned, low, key=_end)
        learned = {word.start for word in self._learned[first : first + _CONTEXT]}
        chunks = _chunks_around(self._page, low, start)
        others = [end for begin, end, _ in chunks if begin not in learned]
        return self._page.read(others[-1], start) if others else None


def _chunks_around(page: Page, low: int, high: int) -> list[tuple[int, int, str]]:
    """Each run without white space that a range holds any part of, after its start and end."""
    before = page.read(low - _CONTEXT, low)
    before = before[max(before.rfind(" "), 0) :]
    text = before + page.read(low, high + _CONTEXT)
    found = []
    end, index = low - units(before), 0
    for match in _chunks(text):
        start = end + match.start() - index
        end, index = start + units(match[0]), match.end()
        if start >= high:
            break
        if end > low:
            found.append((start, end, match[0]))
    return found
