"""`PersonalWords`: the interface through which the rest of Foretype learns a writer's words."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from foretype.errors import ForetypeError
from foretype.personal.keys import checked_word, key_of
from foretype.personal.learning.bulk import BulkCounts
from foretype.personal.learning.dictionary import Dictionary
from foretype.personal.learning.judging import NewWordJudge
from foretype.personal.learning.passages import Mask, PassageReader
from foretype.personal.learning.pause import SavedPause
from foretype.personal.store.counts import CONTEXT_LENGTH
from foretype.personal.store.files import ProfileFiles
from foretype.personal.store.passage import Passage
from foretype.personal.store.records import OwnWord, WordStatus
from foretype.personal.store.word_store import Day, WordStore
from foretype.profile import Profile
from foretype.text.tokens import Tokenizer

__all__ = ["Day", "Lesson", "PersonalWords", "Suspect"]

_CHUNKS_TO_CHANGE_LANGUAGE = 4


@dataclass(eq=False)
class Lesson:
    """A record of what one call of `learn` counted. Pass it to `retract` to undo that call."""

    passage: Passage | None = None
    words: PersonalWords | None = None
    """The store of the language that it was counted in."""
    earlier: Lesson | None = None
    """What the same call counted in another language."""


class Suspect(NamedTuple):
    """A word in the review list."""

    word: str
    uses: int
    likely_meant: str | None


class PersonalWords(WordStore):
    """One writer's learned words in one language: a `WordStore` with the rules for learning.

    Learning needs a model, to tell new words from known ones. The writer's stores for the languages
    in use are called peers. After `join`, any peer can be given any text, and passes each paragraph
    to the peer of its language.
    """

    def __init__(
        self,
        profile: Profile,
        tokenizer: Tokenizer,
        dictionary: Dictionary,
        *,
        approve_new_words: bool = False,
        on_problem: Callable[[str], None],
        files: ProfileFiles | None = None,
    ) -> None:
        self.peers = [self]
        """This writer's words in each of the languages in use."""
        self._identify: Callable[[str, int], int] | None = None
        self._last_peer = self
        self.after_import: Callable[[], None] = lambda: None
        self.tokenizer = tokenizer
        self.reader = PassageReader(tokenizer, dictionary)
        self._dictionary = dictionary
        self._judge = NewWordJudge(
            dictionary, self._shared_record, approve_new_words=approve_new_words
        )
        self._paused = False
        self._saved_pause = SavedPause(profile)
        self._context_length = CONTEXT_LENGTH
        self._paragraphs = self.reader.stream()
        self._provisional: set[Lesson] = set()
        super().__init__(profile, tokenizer.language, on_problem=on_problem, files=files)

    def join(self, peers: list[PersonalWords], identify: Callable[[str, int], int]) -> None:
        """Connect this store to its peers.

        `identify(paragraph, previous)` returns the index in `peers` of a paragraph's language,
        given the index for the paragraph before it.
        """
        self.peers, self._identify = peers, identify

    def peer_for(self, paragraph: str, previous: PersonalWords) -> PersonalWords:
        """The store for a paragraph's language, given the store of the paragraph before."""
        if self._identify is None:
            return self
        return self.peers[self._identify(paragraph, self.peers.index(previous))]

    def peer_for_line(self, line: str, previous: PersonalWords) -> PersonalWords:
        """Like `peer_for`, but a short line stays in the language of the line before.

        A list of short lines may be one secret, which can be recognised only if it is read whole.
        """
        is_short = len(line.split(maxsplit=_CHUNKS_TO_CHANGE_LANGUAGE)) < _CHUNKS_TO_CHANGE_LANGUAGE
        return previous if is_short else self.peer_for(line, previous)

    @property
    def paused(self) -> bool:
        """Whether learning is paused, either here or in the profile's saved settings."""
        return self._paused or self._saved_pause.is_on()

    @paused.setter
    def paused(self, paused: bool) -> None:
        for peer in self.peers:
            peer._paused = paused
            if paused:
                # What is written during a pause must not be stored as later words' context either.
                peer._context_length = 0

    @property
    def approve_new_words(self) -> bool:
        return self._judge.approve_new_words

    @approve_new_words.setter
    def approve_new_words(self, approve: bool) -> None:
        for peer in self.peers:
            peer._judge.approve_new_words = approve

    def learn(self, text: str, *, before: str = "", mask: Mask | None = None) -> Lesson:
        """Count the words of finished text, without its secrets. The text `before` is context only.

        With nothing before it, the text is taken for the paragraph after the last one learned.
        """
        if self._skips_for_pause():
            return Lesson()
        if before:
            peer = self.peer_for(before.rpartition("\n")[2] + text, self._last_peer)
            passage = peer.reader.read(text, before, peer._context_length, mask)
            return peer._count(passage, provisional=False)
        self._last_peer, lesson = self.peer_for(text, self._last_peer), Lesson()
        for peer, lines in groupby(text.splitlines(keepends=True), self._follow_language):
            self._paragraphs.reader, earlier = peer.reader, lesson
            passage = self._paragraphs.read("".join(lines), mask=mask)
            lesson = peer._count(passage, provisional=False)
            lesson.earlier = earlier
        self._paragraphs.end_line()
        return lesson

    def learn_provisionally(self, text: str, *, before: str) -> Lesson:
        """Count words of an unfinished sentence. The caller must have screened them for secrets.

        They are offered at once. The rest of the sentence may yet show them to be a secret, so they
        stay off the disk until `confirm` or `close`.
        """
        if self._skips_for_pause():
            return Lesson()
        passage = self.reader.read_screened(text, before, self._context_length)
        self._provisional.add(lesson := self._count(passage, provisional=True))
        return lesson

    def confirm(self, lesson: Lesson) -> None:
        """Let a provisional lesson be saved."""
        if (words := lesson.words) and lesson in words._provisional and lesson.passage:
            words._provisional.remove(lesson)
            words._overlay.confirm(lesson.passage)

    def retract(self, lesson: Lesson, *, is_secret: bool = False) -> None:
        """Undo a lesson. With `is_secret`, the file is also rewritten to leave no trace of it."""
        part: Lesson | None = lesson
        while part and part.passage and (words := part.words):
            if part in words._provisional:
                words._provisional.remove(part)
                words._overlay.retract_provisional(part.passage)
            else:
                words._overlay.retract(part.passage, scrub=is_secret)
            part.passage, part = None, part.earlier

    def close(self) -> None:
        for peer in self.peers:
            for lesson in list(peer._provisional):
                peer.confirm(lesson)
        super().close()

    def learn_in_bulk(self, bulk: BulkCounts) -> None:
        """Learn an import. This is much quicker than `learn`, but counts only after it is saved."""
        uses = bulk.unknown_uses()
        withheld = {key for key in bulk.unknown_keys if not self._overlay.may_store(key, uses[key])}
        own = self._snapshot.own.copy()
        own |= self._judge.revise(own, bulk.sightings, eager=False)
        words = self._snapshot.words
        own |= self._judge.release_from_review(
            own, uses, lambda key: words.uses_of(key) + uses[key], words.total + bulk.size
        )
        pages = list(bulk.pages(withheld))
        with self._overlay.bulk_update():
            for key in uses:
                if key in withheld:
                    self._overlay.count(Passage([key], unknown_keys={key}), {key: own[key]})
                else:
                    self._overlay.store_word(key, own[key])
        self._overlay.count_in_bulk(pages, bulk.fingerprints)
        self._saver.hurry()

    def judge_imported(self, most: int) -> dict[str, OwnWord]:
        """Check the spelling of the last `most` new words that an import used only once.

        Until then they can't be offered. Returns their records, by key.
        """
        unjudged = [
            pair
            for pair in self._snapshot.own.copy().items()
            if pair[1].status == WordStatus.UNJUDGED
        ]
        judged = {key: self._judge.judged(word) for key, word in unjudged[-most:]}
        for key, word in judged.items():
            self._overlay.revise_held(key, word)
        return judged

    def hold_imported(self, words: dict[str, OwnWord]) -> None:
        """Hold in memory the new words that an import, run in another process, used only once."""
        for key, word in words.items():
            new = {} if key in self._snapshot.own else {key: word}
            self._overlay.count(Passage([key], unknown_keys={key}), new)

    def judge_moved_word(self, word: OwnWord) -> tuple[str, OwnWord | None]:
        """Judge a word that is being moved here from another language's store.

        Returns the token to store it under, and a record if it is a new own word here.
        """
        key = key_of(word.form)
        if usual := self._dictionary.usual_form(key if word.case_is_guess else word.form):
            return usual, None
        if word.status != WordStatus.APPROVED:
            word = self._judge.judged(word._replace(status=WordStatus.UNJUDGED))
        return key, None if key in self._snapshot.own else word

    def clear_known_suspects(self) -> None:
        """Take words that this model knows off the review list. Another model put them there."""
        for key, word in self._snapshot.own.copy().items():
            if word.status == WordStatus.REVIEW and (usual := self._dictionary.usual_form(key)):
                self._overlay.store_word(
                    key, OwnWord(usual, WordStatus.LEARNED, case_is_guess=True)
                )

    def review_list(self) -> list[Suspect]:
        """The words that wait for the writer's approval, in any language, most used first."""
        judges, found = {peer.file: peer._judge for peer in self.peers}, dict[str, Suspect]()
        for file in self.files.all():
            snapshot, judge = file.overlay.snapshot, judges.get(file)
            for key, word in snapshot.own.copy().items():
                if word.status == WordStatus.REVIEW and not self.is_blocked(key):
                    uses = snapshot.words.uses_of(key) + (found[key].uses if key in found else 0)
                    found[key] = Suspect(
                        word.form, uses, judge.likely_meant(word) if judge else None
                    )
        return sorted(found.values(), key=lambda suspect: (-suspect.uses, suspect.word))

    def add(self, word: str) -> None:
        """Offer the word from now on, in this case, even if it was blocked or awaiting review."""
        token = word = checked_word(word)
        holders = [each for each in self.files.opened if key_of(word) in each.overlay.snapshot.own]
        for file in holders or [self.file]:
            if holders or self.model_lacks(word):
                token = key_of(word)
                file.overlay.store_word(token, OwnWord(word, WordStatus.APPROVED))
            if not file.overlay.snapshot.words.uses_of(token):
                file.overlay.count(Passage([token]), {})
        self.unblock(word)

    def import_from(self, path: Path) -> None:
        """Merge an export into this profile, or add the words of a list."""
        from foretype.personal.importers import exchange

        parts = exchange.read_import(path)
        for code, part in parts.items():
            for word in [checked_word(word) for word in part.word_list]:
                self.add(word)
            self.files.of(code).overlay.restore(part.snapshot, part.ngram_pages, part.fingerprints)
        if not self.flush():
            raise ForetypeError(f"The words from {path} could not be saved.")
        for part in parts.values():
            self.phrase_bank.merge(part.phrases)
        self.after_import()

    def model_lacks(self, word: str) -> bool:
        return self._dictionary.usual_form(word) is None

    def _follow_language(self, line: str) -> PersonalWords:
        self._last_peer = self.peer_for_line(line, self._last_peer)
        return self._last_peer

    def _skips_for_pause(self) -> bool:
        if paused := self.paused:
            for peer in self.peers:
                peer._context_length = 0
        return paused

    def _count(self, passage: Passage, *, provisional: bool) -> Lesson:
        self._context_length = min(self._context_length + len(passage.tokens), CONTEXT_LENGTH)
        records = self._judge.revise(self._snapshot.own, passage.sightings)
        self._overlay.count(passage, records, provisional=provisional)
        own, words = self._snapshot.own, self._snapshot.words
        terms = self._judge.release_from_review(
            own, passage.unknown_keys, words.uses_of, words.total
        )
        if terms:
            self._overlay.count(Passage(), terms)
        return Lesson(passage, self)

    def _models_lack(self, key: str) -> bool:
        return all(peer.model_lacks(key) for peer in self.peers)
