"""Which words are the writer's own, and when they count.

The unit is a chunk, a run of characters between white space, so that no fragment of a password is
ever taken for a word. A chunk is learned when the caret leaves it, if all its letters were typed or
picked. An edit that touches it retracts the lesson, and it is judged afresh when the caret leaves.
Only learned chunks serve as its context, since a context is stored too.

What follows a chunk may show it to be a secret (`sunflower is the password`). So its lesson stays
off the disk until its sentence is over, and the text near each change is screened again.

A chunk is learned in the language that is being written there. The first few of a sentence are
learned again if those after them show it to be another.
"""

from bisect import bisect_left, bisect_right, insort
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from foretype.personal.learning.chunks import stand_in
from foretype.text.tokens import END, START, opens_sentence
from foretype.writing.pages.chunks import chunks_around, place_chunks
from foretype.writing.pages.page import Page, units
from foretype.writing.pages.ranges import Ranges

if TYPE_CHECKING:
    from foretype.personal.words import Lesson, PersonalWords

_RETRACTABLE = 2000
"""Lessons beyond this many stand for good, which bounds the work of an edit."""
_RECALLED = 150
_PASSAGE = 3
"""Deleting this many words at a stroke is clearing up or cutting, not correcting."""
_CONTEXT = 200
_CONTEXT_CHUNKS = 3
_REACH = 1000
"""How far from a change a chunk may become a secret. Twice as much is searched for cues."""
_MOST_PROVISIONAL = 60
_LONG_SENTENCE = 5
"""The next sentence can't show one of so many tokens to be a secret."""
_WORDS_TO_TELL_A_LANGUAGE = 5
_BARRIER = "*"
"""Stands in a context for words that are left out."""

_start, _end = attrgetter("start"), attrgetter("end")


class Cause(Enum):
    """What made a change to the page."""

    WRITING = auto()
    """A key, an input method or a pick."""
    UNDO = auto()
    OTHER = auto()
    """Opening, pasting, dropping, replacing, or writing while learning is paused."""


@dataclass(slots=True)
class _Learned:
    """A chunk on the page, and what it taught."""

    start: int
    end: int
    text: str
    public: str
    """The text, or what the screen for secrets put in its place."""
    lesson: Lesson
    personal: PersonalWords
    """The writer's words in its language."""
    erasures: int = 0
    """How often words had been forgotten when it was learned."""
    gap: str = " "
    is_settled: bool = False
    """Whether it stays a secret, even if the words that marked it as one are deleted."""
    is_doubted: bool = False
    """Whether proofreading takes it for the wrong word."""

    @property
    def may_be_forgotten(self) -> bool:
        """Whether words have been forgotten since. If so, it must never be taught again."""
        return self.erasures != self.personal.erasures

    @property
    def taught(self) -> str:
        return stand_in(self.text) if self.is_doubted and self.public == self.text else self.public


class Learner:
    """Teaches the personal store what is written on one page."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._personal: PersonalWords | None = None
        self._words_after: Callable[[str], PersonalWords] | None = None
        self._learned: list[_Learned] = []
        self._unlearned = Ranges()
        self._half_typed = Ranges()
        """The writer's own letters that count only if their word is taken up again."""
        self._own_removal: tuple[int, int] | None = None
        self._undone_at: int | None = None
        self._provisional: deque[Lesson] = deque()
        self._unscreened_at: int | None = None
        """Where text came in that was not typed. It teaches nothing, but may hold a cue."""

    def teach(
        self, personal: PersonalWords, words_after: Callable[[str], PersonalWords] | None = None
    ) -> None:
        """Choose the store. Until there is one, the writer's words wait for it.

        With several languages, `words_after` gives the store of the one that a text ends in.
        """
        self._words_after = words_after
        if personal is not self._personal:
            self._confirm()
            self._personal, self._learned = personal, []

    def follow(self, position: int, removed: int, added: int, cause: Cause) -> None:
        """Take note of a change that has been made to the page."""
        self._retract(position, removed, added, cause)
        self._follow_half_typed(position, removed, added, cause)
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
        elif added:
            self._unscreened_at = position

    def review(self, caret: int | None) -> None:
        """Learn every finished chunk: all but the one at the caret."""
        if self._personal is None:
            return
        ranges, self._unlearned = self._unlearned, Ranges()
        for low, high in ranges:
            finished = []
            for start, end, chunk in chunks_around(self._page, low, high):
                if caret is not None and start <= caret <= end:
                    self._unlearned.add(max(start, low), min(end, high))
                elif end != self._undone_at and self._is_own(start, end, low, high):
                    finished.append((start, end, chunk))
            for personal, group in groupby(finished, self._language_of):
                self._learn_chunks(personal or self._personal, list(group))
        if self._unscreened_at is not None:
            for personal in self._languages_near(self._unscreened_at, self._unscreened_at):
                self._screen(personal, self._unscreened_at, self._unscreened_at)
        self._unscreened_at = None

    def set_aside(self, start: int, end: int) -> None:
        """Don't learn this half-typed word, unless the writer comes back and types on."""
        if self._unlearned.covers(start, end):
            self._unlearned.remove(start, end)
            self._half_typed.add(start, end)

    def written(self) -> str:
        """The last chunks that were learned here since anything was forgotten, but no secrets."""
        return "".join(
            word.text + word.gap
            for word in self._learned[-_RECALLED:]
            if word.public == word.text and not word.may_be_forgotten
        )

    def doubt(self, start: int, end: int, doubted: list[tuple[int, int]]) -> None:
        """Unlearn the chunks of a range that overlap `doubted`, and restore those that don't."""
        stale_contexts = 0
        for word in self._learned[bisect_right(self._learned, start, key=_end) :]:
            if word.start >= end and not stale_contexts:
                break
            was_doubted = word.is_doubted
            if word.start < end:
                word.is_doubted = any(low < word.end and word.start < high for low, high in doubted)
            if (has_changed := word.is_doubted != was_doubted) or stale_contexts:
                stale_contexts = _CONTEXT_CHUNKS if has_changed else stale_contexts - 1
                if word.is_doubted or not (word.may_be_forgotten or word.personal.paused):
                    self._teach_again(word)

    def finish(self) -> None:
        """Learn the chunk at the caret too, and let everything be saved: the text is closing."""
        self.review(None)
        self._confirm()

    def _language_of(self, chunk: tuple[int, int, str]) -> PersonalWords | None:
        end = chunk[1]
        return self._words_after and self._words_after(self._page.read(end - _REACH, end) + " ")

    def _languages_near(self, low: int, high: int) -> set[PersonalWords]:
        return {word.personal for word in self._near(low, high)}

    def _near(self, low: int, high: int) -> list[_Learned]:
        first = bisect_left(self._learned, low - _REACH, key=_start)
        return self._learned[first : bisect_right(self._learned, high + _REACH, key=_end)]

    def _learn_chunks(self, personal: PersonalWords, chunks: list[tuple[int, int, str]]) -> None:
        low, high = chunks[0][0], chunks[-1][1]
        if self._words_after:
            self._move_opening_words(personal, low)
            for other in self._languages_near(low, high) - {personal}:
                self._screen(other, low, high)
        stand_ins = self._screen(personal, low, high)
        for start, end, chunk in chunks:
            self._learn(personal, start, end, chunk, stand_ins.get(start, chunk))

    def _move_opening_words(self, personal: PersonalWords, position: int) -> None:
        """Learn the sentence's last few words again, if they were taken for another language."""
        last, moving = bisect_left(self._learned, position, key=_start), list[_Learned]()
        for word in reversed(self._learned[max(last - _WORDS_TO_TELL_A_LANGUAGE, 0) : last]):
            if word.personal is personal or word.may_be_forgotten or position - word.end > _CONTEXT:
                break
            gap, position = self._page.read(word.end, position), word.start
            if "\n" in gap or END in personal.tokenizer.chunk_tokens(word.text):
                break
            moving.append(word)
        for word in reversed(moving):
            word.personal = personal
            self._teach_again(word)

    def _follow_half_typed(self, position: int, removed: int, added: int, cause: Cause) -> None:
        for start, end in list(self._half_typed):
            if cause is Cause.WRITING and start < position + removed and position <= end:
                self._half_typed.remove(start, end)
                self._unlearned.add(start, end)
        self._half_typed.follow(position, removed, added)

    def _retract(self, position: int, removed: int, added: int, cause: Cause) -> None:
        first = bisect_left(self._learned, position, key=_end)
        last = bisect_right(self._learned, position + removed, key=_start)
        touched = self._learned[first:last]
        del self._learned[first:last]
        for later in self._learned[first:]:
            later.start += added - removed
            later.end += added - removed

        if removed and any(word.public != word.text for word in touched):
            for word in self._learned:
                word.is_settled = word.public != word.text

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

    def _screen(self, personal: PersonalWords, low: int, high: int) -> dict[int, str]:
        """Screen the text around a range, and learn again each chunk whose verdict has changed.

        Returns what stands in for each secret chunk, by its position.
        """
        position = max(low - 2 * _REACH, 0)
        lines = self._page.read(position, high + 2 * _REACH).splitlines(keepends=True)
        stand_ins: dict[int, str] = {}
        for text, line in zip(lines, personal.reader.secrets.screen(lines), strict=True):
            if line.is_altered:
                pairs = zip(place_chunks(text, position), line.chunks, strict=True)
                stand_ins.update(
                    (at, public) for (at, _, chunk), public in pairs if public != chunk
                )
            position += units(text)

        stale_contexts = 0
        for word in self._near(low, high):
            if word.personal is not personal:
                continue
            public = stand_ins.get(word.start, word.public if word.is_settled else word.text)
            if public != word.public or stale_contexts:
                stale_contexts = _CONTEXT_CHUNKS if public != word.public else stale_contexts - 1
                is_secret, word.public = word.public == word.text != public, public
                self._teach_again(word, is_secret=is_secret)
        return stand_ins

    def _learn(self, personal: PersonalWords, start: int, end: int, text: str, public: str) -> None:
        word = _Learned(
            start, end, text, public, self._teach(personal, start, end, public), personal
        )
        word.erasures = personal.erasures
        word.gap = "\n" if self._page.read(end, end + 1) == "\n" else " "
        insort(self._learned, word, key=_start)
        if len(self._learned) > _RETRACTABLE:
            del self._learned[0 if self._learned[0] is not word else -1]

    def _teach_again(self, word: _Learned, *, is_secret: bool = False) -> None:
        word.personal.retract(word.lesson, is_secret=is_secret)
        if not word.may_be_forgotten:
            word.lesson = self._teach(word.personal, word.start, word.end, word.taught)

    def _teach(self, personal: PersonalWords, start: int, end: int, public: str) -> Lesson:
        before, tokenizer = self._context(personal, start), personal.tokenizer
        ending = "\n" if self._page.read(end, end + 1) == "\n" else ""
        lesson = personal.learn_provisionally(public + ending, before=before)
        self._provisional.append(lesson)
        ends_sentence = ending or END in tokenizer.chunk_tokens(public)
        if ends_sentence and START not in tokenizer.context(before, _LONG_SENTENCE - 1):
            self._confirm()
        self._confirm(but=_MOST_PROVISIONAL)
        return lesson

    def _confirm(self, but: int = 0) -> None:
        """Let the provisional lessons be saved, but for so many of the latest."""
        while self._personal and len(self._provisional) > but:
            self._personal.confirm(self._provisional.popleft())

    def _context(self, personal: PersonalWords, position: int) -> str:
        """The learned text before a position, back to what is not to be stored even as context."""
        low, last = max(0, position - _CONTEXT), bisect_left(self._learned, position, key=_start)
        context = ""
        for word in reversed(self._learned[max(last - _LONG_SENTENCE, 0) : last]):
            gap = self._page.read(max(word.end, low), position)
            if word.end <= low or gap.strip():
                break
            context, position = word.taught + gap + context, word.start
        earlier = self._page.read(position - _CONTEXT, position)
        if opens_sentence(personal.tokenizer.context(earlier, _CONTEXT_CHUNKS)):
            return context
        return f"{_BARRIER} {context}"
