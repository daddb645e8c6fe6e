"""From the text around the caret to suggestions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from foretype.model.reader import Model
from foretype.personal.counts import CONTEXT_LENGTH
from foretype.personal.words import PersonalWords
from foretype.predict import silence
from foretype.predict.distribution import Vector
from foretype.predict.document import DocumentWords
from foretype.predict.habits import Habits
from foretype.predict.mix import Mix
from foretype.predict.phrases import LIKELY_ENOUGH, Phrases, Step
from foretype.predict.ranking import Place, Ranker
from foretype.predict.snippets import Snippets
from foretype.predict.spelling.speller import Speller
from foretype.predict.suggestion import MOST_SUGGESTIONS, Origin, Prediction, Suggestion
from foretype.predict.variety import Variety
from foretype.predict.window import WINDOW_AFTER, whole_chunks, window_start
from foretype.predict.word_filter import WordFilter
from foretype.settings import Settings
from foretype.text.caret import LONGEST_WORD, can_start_word, word_before
from foretype.text.case import is_shouted
from foretype.text.tokens import Tokenizer, is_word, normalise, opens_sentence

_SHOUTED_RUN = 3


class Rescorer(Protocol):
    """A slower and better judge of the next word, which works in the background."""

    def prepare(self, texts: Sequence[str]) -> None: ...
    def rescore(self, text: str, probabilities: Vector, *, wait: bool) -> Vector | None: ...
    def close(self) -> None: ...


@dataclass(slots=True)
class _Word:
    """What stays the same while one word is typed."""

    before: str
    after: str
    context: tuple[str, ...]
    place: Place
    apostrophe: str
    awaits_rescoring: bool
    typed: str
    phrases: dict[str, list[Step]] = field(default_factory=dict)


class Engine:
    """One thread at a time may use it."""

    def __init__(
        self,
        model: Model,
        tokenizer: Tokenizer,
        personal: PersonalWords,
        speller: Speller,
        settings: Settings,
    ) -> None:
        self.model = model
        self.tokenizer = tokenizer
        self.personal = personal
        self._speller = speller
        self._habits = Habits(personal, model.vocabulary)
        self._document = DocumentWords(model.vocabulary, tokenizer)
        self._rescorer: Rescorer | None = None
        self._context_length = max(model.info.order + 1, silence.REACH)
        self._word: _Word | None = None
        self._revision: int | None = None
        Engine.configure(self, settings)

    def configure(self, settings: Settings) -> None:
        vocabulary = self.model.vocabulary
        self.settings = settings
        self.personal.approve_new_words = settings.approve_new_words
        self._variety = Variety(vocabulary, settings.variety)
        self._filter = WordFilter(
            vocabulary, self.personal, self._speller, allow_profanity=settings.allow_profanity
        )
        self._ranker = Ranker(
            vocabulary,
            self._filter,
            self._variety,
            self._speller,
            flexible_spelling=settings.flexible_spelling,
        )
        self._phrases = Phrases(
            self.model, self.personal, self._document, self._filter, self._variety
        )
        self._word = None

    def warm_up(self) -> None:
        """Do now what the first keys would otherwise wait for."""
        self._speller.warm_up()
        self.personal.warm_up()
        self.predict("", wait=False)

    def suggest(self, text: str, k: int = 5) -> list[Suggestion]:
        """The likeliest words to follow `text`, or to replace the word that it ends in."""
        return self.predict(text, k).suggestions

    def predict(self, before: str, k: int = 5, *, after: str = "", wait: bool = True) -> Prediction:
        """Suggestions for a caret between `before` and `after`. It teaches nothing.

        Without `wait`, the neural model has a say only if it is ready.
        """
        if not 0 <= k <= MOST_SUGGESTIONS:
            raise ValueError(f"k must be from 0 to {MOST_SUGGESTIONS}")
        self._notice_learning()
        before = before[window_start(len(before)) :]
        suggestions: list[Suggestion] = []
        if typed := self._snippets.symbolic_ending(before):
            self._snippets.add_to(suggestions, typed, k)
            return Prediction(typed, suggestions)
        typed = word_before(before)
        head = before[: len(before) - len(typed)]
        if not k or len(typed) > LONGEST_WORD or not can_start_word(head):
            return Prediction(typed, suggestions)

        article, stem = self.tokenizer.split_elision(typed)
        word = self._word_at(head + article, after[:WINDOW_AFTER], stem, wait)
        suggestions = self._ranker.rank(word.place, normalise(stem), k)
        phrase = self._phrase(word, suggestions) if self.settings.phrases else None
        apostrophe = "’" if "’" in typed else "'" if "'" in typed else word.apostrophe
        if article or apostrophe != "'":
            for suggestion in [*suggestions, phrase] if phrase else suggestions:
                suggestion.text = article + suggestion.text.replace("'", apostrophe)
        self._snippets.add_to(suggestions, typed, k)
        if self._rescorer and not wait:
            endings = [typed, *(each.text for each in suggestions[:1])]
            self._rescorer.prepare([f"{head}{ending} " for ending in endings if ending])
        return Prediction(typed, suggestions, phrase)

    def learn(self, text: str) -> None:
        """Learn from text as if it had been typed."""
        self.personal.learn(text)

    def is_known(self, word: str) -> bool:
        """Whether the model or the writer's own words vouch for a spelling."""
        stem = self.tokenizer.split_elision(normalise(word))[1]
        return any(
            self.model.vocabulary.id_of(form) is not None or self.personal.knows(form)
            for form in {stem, stem.removesuffix("'s")}
        )

    def corrections(self, before: str, word: str, k: int = 5) -> list[str]:
        """What a finished word may have been meant as, whether or not flexible spelling is on."""
        self._notice_learning()
        article, stem = self.tokenizer.split_elision(word)
        place = self._word_at(before[window_start(len(before)) :] + article, "", stem, False).place
        return [article + text for text in self._ranker.respell(place, normalise(stem), k)]

    def _notice_learning(self) -> None:
        if self._revision != (revision := self.personal.revision):
            self._revision, self._word = revision, None
            self._snippets = Snippets(self.personal.snippets(), self.tokenizer.acronyms)

    def _word_at(self, before: str, after: str, typed: str, wait: bool) -> _Word:
        word = self._word
        if word is None or word.before != before or word.after != after:
            word = self._start_word(before, after, wait)
        elif word.awaits_rescoring and (wait or typed != word.typed):
            # A late result waits for the next key, and the words that have led keep their claim.
            leaders = word.place.leaders
            word = self._start_word(before, after, wait)
            if not wait:
                word.place.leaders = leaders
        word.typed = typed
        self._word = word
        return word

    def _start_word(self, before: str, after: str, wait: bool) -> _Word:
        vocabulary = self.model.vocabulary
        tokens = self.tokenizer.context(before, self._context_length)
        context = self.tokenizer.spell_out(tokens)
        base, origin = self.model.probabilities(context), Origin.CORPUS
        if (
            self._rescorer
            and (better := self._rescorer.rescore(before, base, wait=wait)) is not None
        ):
            base, origin = better, Origin.NEURAL
        self._variety.favour(base)
        self._document.read(*whole_chunks(before, after))
        share = self._habits.share(tokens[-CONTEXT_LENGTH:], base)
        mix = Mix(vocabulary, base, origin, self._document.votes(base), share)
        place = Place(
            mix,
            opens_sentence(tokens),
            is_shouting=_is_shouting(tokens),
            is_silent=not mix.first and silence.is_foreign(context, vocabulary),
        )
        apostrophe = "’" if before.rfind("’") > before.rfind("'") else "'"
        awaits_rescoring = self._rescorer is not None and origin != Origin.NEURAL
        return _Word(before, after, context, place, apostrophe, awaits_rescoring, "")

    def _phrase(self, word: _Word, suggestions: list[Suggestion]) -> Suggestion | None:
        if not suggestions or (first := suggestions[0]).confidence < LIKELY_ENOUGH:
            return None
        if first.origin == Origin.CORRECTION:
            return None
        if first.text not in word.phrases:
            is_expected = word.place.mix.expects(word.place.leaders[normalise(word.typed)])
            word.phrases[first.text] = self._phrases.steps(word.context, first.text, is_expected)
        text, confidence = first.text, None
        for addition, chance in word.phrases[first.text]:
            if chance * first.confidence < LIKELY_ENOUGH:
                break
            text += addition.upper() if word.place.is_shouting else addition
            confidence = chance * first.confidence
        return None if confidence is None else Suggestion(text, confidence, first.origin)


def _is_shouting(tokens: tuple[str, ...]) -> bool:
    run = tokens[-_SHOUTED_RUN:]
    return is_shouted(tokens[-1]) and all(is_word(each) and each.isupper() for each in run)
