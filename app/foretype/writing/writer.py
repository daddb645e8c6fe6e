"""One page's keys and picks: what each does to the text, and what it teaches."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING

from foretype.errors import ForetypeError
from foretype.predict.suggestion import Origin, Prediction, Suggestion
from foretype.predict.window import WINDOW_AFTER, window_start
from foretype.text.caret import word_after, word_before
from foretype.text.case import capitalise
from foretype.text.tokens import Tokenizer
from foretype.writing import capitals, spacing
from foretype.writing.learning import Cause, Learner
from foretype.writing.pages.page import Edit, Page, units

if TYPE_CHECKING:
    from foretype.personal.words import PersonalWords
    from foretype.predict.engine import Engine
    from foretype.predict.loaded_language import LoadedLanguage
    from foretype.predict.text_predictor import TextPredictor

_NEARBY = 2000
"""How far back the rules look, for an open quotation or the start of a sentence."""


class Writer:
    """The part of a typing session that edits: spacing, capitals, learning and key counts."""

    def __init__(self, page: Page) -> None:
        self.auto_capitals = False
        self.is_paused = False
        """Whether learning is. The store can't be asked, as typing starts before it has opened."""
        self.waits_for_network = False
        """For measuring. A window never lets a key wait."""
        self.replying_to = ""
        self.fixed_code = ""
        """The language that the writer has chosen for the whole text, if any."""
        self._page = page
        self._engine: Engine | None = None
        self.predictor: TextPredictor | None = None
        self._learner = Learner(page)
        self._cause: Cause | None = None
        self._space: spacing.Space | None = None
        self._after_pick: spacing.KeysAfterPick | None = None
        self._capital: tuple[int, str] | None = None
        """Where the word being typed was given a capital, and the letter as it was typed."""
        self._began_in_word: bool | None = None
        """Whether letters stood before the caret when writing began there. None until it does."""
        self._typing_at: int | None = None
        """Where the latest key left the caret, until the caret leaves the word that ends there."""
        self._changed_at = 0
        self._last_saving: tuple[int, int] | None = None
        """Where the latest pick began and the keys that it saved, in case it is undone."""

    @property
    def engine(self) -> Engine | None:
        return self._engine

    @engine.setter
    def engine(self, engine: Engine | None) -> None:
        if engine is not self._engine:
            self._engine, self.predictor = engine, engine.open_text() if engine else None
            if self.replying_to:
                self.reply_to(self.replying_to)
            self.fix_language(self.fixed_code)
        if engine:
            self._learner.teach(
                engine.personal, self._words_after if engine.languages[1:] else None
            )

    @property
    def language(self) -> LoadedLanguage | None:
        """The one at the caret."""
        if self._engine is None or self.predictor is None:
            return None
        if self._engine.languages[1:]:
            caret = self._page.caret
            self.predictor.follow(self.before(), self._page.read(caret, caret + _NEARBY))
        return self.predictor.language

    @property
    def tokenizer(self) -> Tokenizer:
        return language.tokenizer if (language := self.language) else self._default_tokenizer

    @property
    def is_writing(self) -> bool:
        """Whether a key or a pick is being carried out just now."""
        return self._cause is not None

    def reply_to(self, message: str) -> None:
        """The message outlasts a change of engine. It is never learned."""
        self.replying_to = message
        if self.predictor:
            self.predictor.reply_to(message)

    def fix_language(self, code: str) -> None:
        """Write the whole text in one of the engine's languages. With no code, the text decides."""
        self.fixed_code = code
        if self._engine and self.predictor:
            chosen = (language for language in self._engine.languages if language.code == code)
            self.predictor.fixed_language = next(chosen, None)

    def before(self) -> str:
        """The text just before the caret."""
        return self._page.read(self._page.caret - _NEARBY, self._page.caret)

    def predict(self, count: int) -> Prediction:
        if self.predictor is None:
            return Prediction("", [])
        caret = self._page.caret
        before = self._page.read(window_start(caret), caret)
        after = self._page.read(caret, caret + WINDOW_AFTER)
        return self.predictor.predict(before, count, after=after, wait=self.waits_for_network)

    def press(self, key: str, as_usual: Callable[[], object]) -> bool:
        """Handle a key, which is empty if it only deletes. True if it was left to `as_usual`."""
        self._begin()
        space, self._space = self._space, None
        joined = space and spacing.key_after_pick(
            key, self.before(), space, self.tokenizer.language
        )
        with self._writing(Cause.WRITING):
            if joined:
                edit, self._space = joined
                self._page.apply(edit, sealed=False)
                self._count(saved=edit.growth - 1)
            else:
                as_usual()
                self._count(saved=0)
                if key and self.auto_capitals and self._page.can_erase:
                    self._adjust_capital(key)
                else:
                    self._capital = None
            self._respace(key)
        self._typing_at = self._page.caret
        return not joined

    def pick(self, suggestion: Suggestion, typed: str, *, spaced: bool = True) -> None:
        """Put a suggestion in place of what was typed of it and, if `spaced`, space it out."""
        self._begin()
        caret = self._page.caret
        after = self._page.read(caret, caret + _NEARBY)
        ahead_of_word = not self._began_in_word and self._is_known(word_after(after))
        edit, self._space = spacing.pick(
            suggestion.text, typed, self.before(), after, ahead_of_word=ahead_of_word
        )
        if not spaced:
            edit, self._space = Edit(suggestion.text, erase_before=typed), None
        self._capital = None
        # A snippet is stored text, like a paste: its address or number is not a habit of wording.
        with self._writing(Cause.OTHER if suggestion.origin is Origin.SNIPPET else Cause.WRITING):
            self._page.apply(edit, sealed=True)
        self._after_pick = None
        if self._space is spacing.Space.ADDED and self._page.can_erase:
            end, language = self._page.caret - 1, self.tokenizer.language
            self._after_pick = spacing.KeysAfterPick(suggestion.text, end, language)
        self._count(saved=edit.growth - 1)
        self._last_saving = (self._changed_at, edit.growth - 1)

    def correct(self, word: str, correction: str) -> None:
        """Replace the word that ends at the caret."""
        self._space = self._after_pick = self._capital = None
        with self._writing(Cause.WRITING):
            self._page.apply(Edit(correction, erase_before=word), sealed=True)

    def doubt(self, start: int, end: int, doubted: list[tuple[int, int]]) -> None:
        """Of the words in a range, those in `doubted` are probably wrong, and are not learned."""
        self._learner.doubt(start, end, doubted)

    def changed(self, position: int, removed: int, added: int, *, by_undo: bool) -> None:
        cause = self._cause or (Cause.UNDO if by_undo else Cause.OTHER)
        if removed and not (position or by_undo or self._page.read(added, added + 1)):
            self.share_context(is_over=True)  # The whole text has gone.
        self._learner.follow(position, removed, added, cause)
        self._changed_at = position
        if not self.is_writing:
            self._space = self._after_pick = self._capital = None
            if self._typing_at is not None and position < self._typing_at:
                self._typing_at = max(position, self._typing_at - removed) + added
        if cause is Cause.UNDO and self._last_saving and position == self._last_saving[0]:
            self._count(typed=0, saved=-self._last_saving[1])
            self._last_saving = None

    def moved(self) -> None:
        self._space = self._after_pick = self._capital = self._began_in_word = None
        caret = None if self._page.has_selection else self._page.caret
        self._leave_word(caret)
        self._learner.review(caret)

    def learn_last_word(self) -> None:
        """Learn the word at the caret too, unless it is half typed."""
        self._leave_word(None)
        self._learner.review(None)

    def finish(self) -> None:
        """Learn the last word, and let all that was learned be saved."""
        self._leave_word(None)
        self._learner.finish()
        self.share_context()

    def share_context(self, *, is_over: bool = False) -> None:
        """Let the neural model read what was written here before the next text that is written."""
        if self.predictor:
            self.predictor.lead.remember(self._learner.written(), is_over=is_over)

    def turn_page(self) -> None:
        """Before the whole text is replaced: what was written stands."""
        self.finish()
        self.share_context(is_over=True)
        self._learner = Learner(self._page)
        self.engine = self._engine

    @cached_property
    def _default_tokenizer(self) -> Tokenizer:
        return Tokenizer()

    @contextmanager
    def _writing(self, cause: Cause) -> Iterator[None]:
        self._cause = Cause.OTHER if self.is_paused else cause
        self._typing_at = None
        try:
            yield
        finally:
            self._cause = None
        self._learner.review(self._page.caret)

    def _words_after(self, text: str) -> PersonalWords:
        assert self.predictor
        return self.predictor.language_at(text).personal

    def _begin(self) -> None:
        if self._began_in_word is None:
            self._began_in_word = bool(word_before(self.before()))

    def _leave_word(self, caret: int | None) -> None:
        """Set aside the word that was being typed, if the caret has left it before its end."""
        if (end := self._typing_at) is None:
            return
        before = self._page.read(end - _NEARBY, end)
        word = word_before(before)
        start = end - units(word)
        if caret is not None and start <= caret <= end:
            return
        self._typing_at = None
        was_at_its_end = not word_after(self._page.read(end, end + 2))
        if word and was_at_its_end and not self._looks_finished(before, word):
            self._learner.set_aside(start, end)

    def _looks_finished(self, before: str, word: str) -> bool:
        """Whether a word is known, and likelier in its place than any that starts with it."""
        if self.predictor is None or not self.predictor.is_known(word):
            return False
        with suppress(ForetypeError):  # The next key reports a damaged model.
            listed = self.predictor.predict(before, 1, wait=False).suggestions
            return [each.text for each in listed] == [word]
        return False

    def _is_known(self, word: str) -> bool:
        return bool(word and self.predictor and self.predictor.is_known(word))

    def _respace(self, key: str) -> None:
        """Put right the space after a pick, once the keys show what the writer meant."""
        keys, self._after_pick = self._after_pick, None
        if not keys or not key:
            return
        shown = self._page.read(keys.start, self._page.caret)
        if wanted := keys.respace(key, shown):
            mark, space, rest = wanted.partition(" ")
            before = self.before().removesuffix(shown) + mark + space
            if (
                rest
                and self.auto_capitals
                and capitals.takes_capital(rest[0], before, self.tokenizer)
            ):
                wanted = mark + space + capitalise(rest, self.tokenizer.language)
            self._space = self._capital = None
            self._page.apply(Edit(wanted, erase_before=shown), sealed=False)
        self._after_pick = None if keys.is_over else keys

    def _adjust_capital(self, key: str) -> None:
        """Give or take back a capital, as an undo step of its own."""
        if self._capital:
            start, letter = self._capital
            chunk = self._page.read(start, self._page.caret)
            if key.isspace():
                self._capital = None
            elif capitals.rejects_capital(chunk):
                self._capital = None
                self._page.apply(Edit(letter + chunk[1:], erase_before=chunk), sealed=True)
        elif capitals.takes_capital(key[0], self.before()[: -len(key)], self.tokenizer):
            self._capital = (self._page.caret - units(key), key[0])
            capital = capitalise(key[0], self.tokenizer.language)
            self._page.apply(Edit(capital + key[1:], erase_before=key), sealed=True)

    def _count(self, *, typed: int = 1, saved: int) -> None:
        if self._engine:
            self._engine.personal.record_keystrokes(typed, saved)
