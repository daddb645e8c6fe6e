"""`Proofing`: keeps the findings for one page up to date, a few milliseconds at a time."""

import time
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING

import regex

from foretype.proofreading.finding import Finding, Mistake
from foretype.proofreading.pause import Pause
from foretype.text.caret import word_after, word_before
from foretype.text.punctuation import CLOSERS, SENTENCE_ENDS, one_of
from foretype.text.tokens import END, normalise
from foretype.writing.pages.chunks import chunks_around
from foretype.writing.pages.page import Page, units
from foretype.writing.pages.ranges import Ranges

if TYPE_CHECKING:
    from foretype.proofreading.proofreader import Proofreader
    from foretype.writing.writer import Writer

_SLICE_SECONDS = 0.002
_BACK, _AHEAD = 600, 1500
"""How far a passage reaches from the place that needs checking, if its paragraph is longer."""
_CONTEXT, _SENTENCE_REACH = 1500, 160
_KEPT_MARKS = 1500
"""On each side of the latest passage. Every edit has to move them."""

_sentence_ends = regex.compile(rf"\n|{one_of(SENTENCE_ENDS)}{one_of(CLOSERS)}*[^\S\n]").finditer
_start, _end = attrgetter("start"), attrgetter("end")


@dataclass(slots=True)
class Mark:
    """A finding, at its present positions on the page."""

    start: int
    end: int
    finding: Finding


class Proofing:
    """The marks on one page. A front end calls `work` for what it shows, whenever it is idle."""

    def __init__(self, page: Page, writer: Writer) -> None:
        self._page = page
        self._writer = writer
        self._proofreader: Proofreader | None = None
        self._checked_with: object = None
        self._marks: list[Mark] = []
        self._checked, self._ignored = Ranges(), Ranges()
        self._written = Ranges()
        """What the writer has typed since it was checked. It may have been learned already."""
        self._ignored_words: set[str] = set()
        self._job: Iterator[Pause] | None = None
        self._latest: tuple[str, list[Finding]] = ("", [])
        """The last passage and its findings. It stays the same while a word is added to it."""
        self._typing_at: int | None = None
        """The caret, if a key put it there. The word at it is not judged yet."""

    def marks(self, start: int, end: int) -> list[Mark]:
        """Those that touch a range. Outside the edit itself, they last until the next check."""
        first = bisect_left(self._marks, start, key=_end)
        return self._marks[first : bisect_right(self._marks, end, key=_start)]

    def first_unchecked(self, start: int, end: int) -> int | None:
        """None if all of the range is up to date, or if there is no engine to check it with."""
        if not self._catch_up():
            return None
        for low, high in self._checked:
            start = high if low <= start < high else start
        return start if start < end else None

    def work(self, start: int, end: int) -> Pause | None:
        """Check a little more of a range. Returns None once there is no more to do."""
        return self._work(partial(self.first_unchecked, start, end), wait=False)

    @property
    def backlog(self) -> int:
        """How many of the characters that the writer has typed are still to be checked."""
        return sum(high - low for low, high in self._written)

    def work_on_backlog(self) -> Pause | None:
        """Like `work`, for what the writer has typed. It does without the neural model."""
        return self._work(self._first_written, wait=None)

    def finish(self) -> None:
        """Check all of the backlog now: once the text has gone, no lesson can be taken back."""
        self.finish_word()
        self._job = None
        while self.work_on_backlog():
            pass

    def sentence_around(self, mark: Mark) -> tuple[str, str]:
        """The rest of a mark's sentence: what comes before it, and what after."""
        before = self._page.read(mark.start - _SENTENCE_REACH, mark.start)
        after = self._page.read(mark.end, mark.end + _SENTENCE_REACH)
        whole_words = before.find(" ") + 1 if mark.start > _SENTENCE_REACH else 0
        before = before[max(self._sentence_breaks(before), default=whole_words) :]
        stop = next(self._sentence_breaks(after), None)
        if stop is None and units(after) >= _SENTENCE_REACH:
            stop = after.rfind(" ") + 1
        return before.lstrip(), after[:stop].rstrip()

    # What the writer decides

    def correct(self, mark: Mark, correction: str) -> None:
        if self._page.read(mark.start, mark.end) == mark.finding.text:
            self._page.move_to(mark.end)
            self._writer.correct(mark.finding.text, correction)
            self.finish_word()

    def ignore(self, mark: Mark) -> None:
        """An unknown word is passed over all through this text, and a real word in this place."""
        if mark.finding.kind is Mistake.UNKNOWN_WORD:
            self._ignored_words.add(mark.finding.text.lower())
        else:
            self._ignored.add(mark.start, mark.end)
            self._writer.doubt(mark.start, mark.end, [])
        self._marks = [each for each in self._marks if not self._is_ignored(each)]

    def add_word(self, mark: Mark) -> None:
        if predictor := self._writer.predictor:
            before, after = self.sentence_around(mark)
            language = predictor.language_of(before + mark.finding.text + after)
            language.personal.add(normalise(mark.finding.text))
            self._marks = [each for each in self._marks if each.finding.text != mark.finding.text]
            self.check_again()

    # What happens to the page

    def check_again(self) -> None:
        """For when the writer's words may have changed."""
        self._checked, self._job, self._latest = Ranges(), None, ("", [])

    def reset(self) -> None:
        """Drop the marks, and all that would keep a replaced engine in memory."""
        self._marks, self._job, self._proofreader, self._checked_with = [], None, None, None

    def changed(self, position: int, removed: int, added: int) -> None:
        self._job = None
        first = bisect_left(self._marks, position, key=_end)
        last = bisect_right(self._marks, position + removed, key=_start)
        del self._marks[first:last]
        for mark in self._marks[first:]:
            mark.start += added - removed
            mark.end += added - removed
        self._ignored.follow(position, removed, added)
        self._checked.follow(position, removed, added)
        self._checked.remove(position, position + added + 1)
        self._written.follow(position, removed, added)
        if self._writer.is_writing and not self._writer.is_paused:
            self._written.add(position, position + max(added, 1))
        self._typing_at = position + added if self._writer.is_writing else None

    def moved(self) -> None:
        if self._writer.is_writing:
            self._typing_at = self._page.caret
        elif (left := self._typing_at) is not None and left != self._page.caret:
            self.finish_word()

    def finish_word(self) -> None:
        """Judge the word that was being typed as it stands."""
        if (end := self._typing_at) is not None:
            self._checked.remove(end, end + 1)
            if not self._writer.is_paused:
                self._written.add(end, end + 1)
            self._typing_at = self._job = None

    def _catch_up(self) -> bool:
        """Start again if the engine, its settings or the text's language have changed."""
        engine, predictor = self._writer.engine, self._writer.predictor
        if engine is None or predictor is None:
            return False
        if (state := (predictor, engine.revision, predictor.fixed_language)) != self._checked_with:
            self._proofreader, self._checked_with = None, state
            self.check_again()
        return True

    def _work(self, next_position: Callable[[], int | None], wait: bool | None) -> Pause | None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        while (position := next_position()) is not None:
            job, self._job = self._job or self._check_from(position, wait), None
            for pause in job:
                if pause is Pause.WAITING or time.perf_counter() > deadline:
                    self._job = job
                    return pause
            if time.perf_counter() > deadline:
                return Pause.WORKING
        return None

    def _first_written(self) -> int | None:
        return next((low for low, _ in self._written), None) if self._catch_up() else None

    def _check_from(self, position: int, wait: bool | None) -> Iterator[Pause]:
        start, text = self._passage_at(position)
        end = start + units(text)
        text, is_unfinished = self._without_typed_word(text, start)
        if text != self._latest[0]:
            findings = []
            for step in self._steps(text, start, wait):
                if isinstance(step, Pause):
                    yield step
                else:
                    findings.append(step)
            self._latest = text, findings
        marks = [
            Mark(at := start + units(text[: each.start]), at + units(each.text), each)
            for each in self._latest[1]
            # What is typed next may yet show the last word to be right.
            if not (is_unfinished and each.is_doubted and each.end == len(text))
        ]
        marks = [mark for mark in marks if not self._is_ignored(mark)]
        self._keep(start, end, marks)
        # Without the network, it must not overrule what was decided with it.
        first = max(start, self._first_undecided(position)) if wait is None else start
        self._writer.doubt(first, end, [(m.start, m.end) for m in marks if m.finding.is_doubted])
        self._checked.add(start, max(end, position) + 1)
        self._written.remove(start, max(end, position) + 1)

    def _first_undecided(self, position: int) -> int:
        """The start of the word before the one at a position: it was waiting for that one."""
        chunks = chunks_around(self._page, max(position - _SENTENCE_REACH, 0), position)
        return chunks[-2:][0][0] if chunks else position

    def _steps(self, text: str, start: int, wait: bool | None) -> Iterator[Finding | Pause]:
        if self._proofreader is None:
            from foretype.proofreading.proofreader import Proofreader

            assert self._writer.engine
            self._proofreader = Proofreader(self._writer.engine, self._writer.predictor)
        before = self._page.read(start - _CONTEXT, start).removesuffix("\n") + "\n"
        return self._proofreader.steps(text, before, wait=wait)

    def _passage_at(self, position: int) -> tuple[int, str]:
        """The start and the text of a paragraph or, if that is long, of some of its sentences."""
        back = self._page.read(position - _BACK, position)
        if "\n" in back or position <= _BACK:
            back = back.rpartition("\n")[2]
        else:
            back = back[_last_break(back) :]
        ahead, line_end, _ = self._page.read(position, position + _AHEAD).partition("\n")
        if not line_end and units(ahead) >= _AHEAD - 1:
            ahead = ahead[: _last_break(ahead, last_space=True) - 1] or ahead
        return position - units(back), back + ahead

    def _without_typed_word(self, text: str, start: int) -> tuple[str, bool]:
        """The passage with any half-typed word blanked, and whether it is being added to."""
        caret = self._typing_at
        if caret is None or not start <= caret <= start + units(text):
            return text.rstrip(), False
        head = self._page.read(start, caret)
        before = head.removesuffix(word_before(head))
        tail = text[len(head) :]
        if not (after := tail.removeprefix(word_after(tail) if before != head else "")).strip():
            return before.rstrip(), True
        typed = text[len(before) : len(text) - len(after)]
        return before + "0" * units(typed) + after, False

    def _keep(self, start: int, end: int, marks: list[Mark]) -> None:
        first = bisect_left(self._marks, start, key=_start)
        self._marks[first : bisect_right(self._marks, end, key=_start)] = marks
        if len(self._marks) > 2 * _KEPT_MARKS + len(marks):
            self._marks = self._marks[max(first - _KEPT_MARKS, 0) : first + _KEPT_MARKS]
            low, high = min(self._marks[0].start, start), max(self._marks[-1].end, end)
            self._checked.remove(0, low)
            self._checked.remove(high, max((each for _, each in self._checked), default=high))

    def _sentence_breaks(self, text: str) -> Iterator[int]:
        """The index after each sentence. The stop of `Mr.` ends none."""
        tokens = self._writer.tokenizer.chunk_tokens
        for found in _sentence_ends(text):
            if found[0] == "\n" or END in tokens(text[: found.end()].split()[-1]):
                yield found.end()

    def _is_ignored(self, mark: Mark) -> bool:
        is_word_ignored = mark.finding.text.lower() in self._ignored_words
        return is_word_ignored or self._ignored.covers(mark.start, mark.end)


def _last_break(text: str, *, last_space: bool = False) -> int:
    """The index after the last sentence's end; or else after the first space, or the last."""
    space = text.rfind(" ") if last_space else text.find(" ")
    return max((found.end() for found in _sentence_ends(text)), default=space + 1)
