"""From the text around the caret to suggestions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from foretype.personal.store.counts import CONTEXT_LENGTH
from foretype.personal.store.passage import context_key
from foretype.predict.filters import silence
from foretype.predict.mixing import Mixer
from foretype.predict.next_characters import next_characters
from foretype.predict.phrases import Continuation, Phrases
from foretype.predict.ranking import Place
from foretype.predict.sources.document import DocumentSource
from foretype.predict.sources.neural.coming import coming_texts
from foretype.predict.sources.neural.lead import Lead
from foretype.predict.sources.source import Context, Source
from foretype.predict.suggestion import MOST_SUGGESTIONS, Prediction, Suggestion
from foretype.predict.verbatim.literals import LONGEST_LITERAL, add_literal, completions
from foretype.predict.verbatim.snippets import Snippets
from foretype.predict.window import (
    WINDOW_AFTER,
    WINDOW_REPLY,
    whole_chunks,
    whole_start,
    window_start,
)
from foretype.text.caret import LONGEST_WORD, can_start_word, word_before
from foretype.text.case import is_shouted
from foretype.text.punctuation import OPENERS
from foretype.text.tokens import START, Tokenizer, is_word, normalise, opens_sentence

if TYPE_CHECKING:
    from foretype.predict.engine import Engine
    from foretype.predict.loaded_language import LoadedLanguage
    from foretype.predict.sources.topic.topic import Topic

_SHOUTED_RUN = 3
_LONG_CONTEXT = 40


@dataclass(slots=True)
class _Word:
    """What stays the same while one word is typed."""

    context: Context
    place: Place
    apostrophe: str
    awaits_network: bool
    typed: str = ""
    continuations: dict[str, Continuation] = field(default_factory=dict)

    def is_at(self, before: str, after: str) -> bool:
        return self.context.before == before and self.context.after == after


class _Literals(NamedTuple):
    """What stays the same while a chunk that is no plain word is typed."""

    around: tuple[str, str, str]
    """The text before the chunk, the text after it, and the message that is being answered."""
    found: list[str]


class TextPredictor:
    """Predicts for one text. It keeps that text's tokens, and the mix for the word being typed."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._reply = ""
        self._topic: Topic | None = None
        self.lead = Lead(engine.personal)
        self.fixed_language: LoadedLanguage | None = None
        """One of the engine's languages, if the writer has chosen it for the whole text."""
        self._use(engine.language, engine.language.open_document())

    def _use(self, language: LoadedLanguage, document: DocumentSource) -> None:
        self._language, self.document = language, document
        self._context_length = max(language.model.info.order + 1, silence.REACH)
        self._word: _Word | None = None
        self._late_word: _Word | None = None
        """The word being typed, if the network was late for its first list."""
        self._literals: _Literals | None = None
        self._engine_revision = self._personal_revision = -1

    @property
    def language(self) -> LoadedLanguage:
        """The language at the caret, as of the last call of `predict` or `follow`."""
        return self._language

    @property
    def topic(self) -> Topic | None:
        """A document whose words this text is likely to use, as read for this engine."""
        return self._topic

    @topic.setter
    def topic(self, topic: Topic | None) -> None:
        self._topic, self._engine_revision = topic, -1

    @property
    def tokenizer(self) -> Tokenizer:
        return self._language.tokenizer

    def follow(self, before: str, after: str = "") -> None:
        """Change to the language at this caret. With one language there is nothing to do."""

    def language_at(self, before: str, after: str = "") -> LoadedLanguage:
        """The language that is being written at a caret."""
        return self._language

    def language_of(self, paragraph: str, before: str = "") -> LoadedLanguage:
        """The language of one of this text's paragraphs, given the text before it."""
        return self.fixed_language or self._engine.language_of(paragraph, before)

    def predict(
        self,
        before: str,
        k: int = 5,
        *,
        after: str = "",
        wait: bool = True,
        with_phrase: bool = True,
    ) -> Prediction:
        """Suggestions for a caret between `before` and `after`. It teaches nothing.

        Without `wait`, the neural model is used only if its result is ready.
        """
        if not 0 <= k <= MOST_SUGGESTIONS:
            raise ValueError(f"k must be from 0 to {MOST_SUGGESTIONS}")
        self._catch_up()
        before = before[window_start(len(before)) :]
        typed = word_before(before)
        head = before[: len(before) - len(typed)]
        after = after[:WINDOW_AFTER]
        # Only letters that directly follow another character can be part of a literal.
        if k and head[-1:].strip() and (found := self._predict_literal(before, after, k)):
            return found
        if not k or len(typed) > LONGEST_WORD or not can_start_word(head):
            self._prepare(head, typed, [], wait)
            return Prediction(typed, [])

        language = self._language
        article, stem = language.tokenizer.split_elision(typed)
        word = self._word_at(head + article, after, stem, wait)
        stem, phrase = normalise(stem), None
        suggestions = language.ranker.rank(word.place, stem, k)
        if suggestions and with_phrase and self._engine.settings.phrases:
            word.context.wait = wait
            phrase = self._phrases.best(word.place, stem, suggestions, k, word.continuations)
        apostrophe = "’" if "’" in typed else "'" if "'" in typed else word.apostrophe
        if article or apostrophe != "'":
            for suggestion in [*suggestions, phrase] if phrase else suggestions:
                suggestion.text = article + suggestion.text.replace("'", apostrophe)
        if not head[-1:].strip():
            add_literal(suggestions, typed, k, self.document.literals)
        self._snippets.add_to(suggestions, typed, k, language.word_filter)
        self._prepare(head, typed, suggestions, wait)
        return Prediction(typed, suggestions, phrase)

    def next_characters(self) -> dict[str, float]:
        """Scores for what may be typed next, in the word that `predict` was last asked about."""
        if (word := self._word) is None:
            return {}
        return next_characters(self._language.model.vocabulary, word.place, normalise(word.typed))

    def reply_to(self, message: str) -> None:
        """Use a message as context for this text, in memory only. An empty one ends that."""
        self._reply, self._word = whole_start(message.strip(), WINDOW_REPLY), None

    def is_known(self, word: str) -> bool:
        """Whether the model or the writer's own words vouch for a spelling."""
        return self._language.is_known(word)

    def corrections(self, before: str, word: str, k: int = 5) -> list[str]:
        """What a finished word may have been meant as, whether or not flexible spelling is on."""
        self._catch_up()
        article, stem = self.tokenizer.split_elision(word)
        place = self._word_at(before[window_start(len(before)) :] + article, "", stem, False).place
        return [article + text for text in self._language.ranker.respell(place, normalise(stem), k)]

    def read(self, before: str, after: str, wait: bool) -> Context:
        """Take in the text on both sides of a word, and give the context that the sources get."""
        tokens = self.tokenizer.context(before, self._context_length)
        self.document.read(*whole_chunks(before, after), self._reply)
        long_context = self.document.latest(_LONG_CONTEXT)
        return Context(
            before,
            after,
            self._reply,
            tokens,
            self.tokenizer.spell_out(tokens),
            _recent(tokens, long_context),
            long_context,
            opens_sentence(tokens),
            _is_shouting(tokens),
            tokens[0] == START and "".join(tokens[1:2]).islower() and is_word(tokens[1]),
            wait,
        )

    def _predict_literal(self, before: str, after: str, k: int) -> Prediction | None:
        """For a chunk that is no plain word, such as `INV-20` or the abbreviation `;sig`."""
        chunk = before[-LONGEST_LITERAL:].split()[-1]
        suggestions: list[Suggestion] = []
        for typed in dict.fromkeys([chunk, chunk.lstrip(OPENERS)]):
            if not typed or is_word(typed):
                break
            # With a list on show, the next digit of a number would be taken for a pick.
            if not (self._engine.settings.pick_with_digits and typed[-1].isdigit()):
                own = self._language.personal_source.unknown_words(typed)
                literals = self._literals_around(before[: -len(chunk)], after)
                suggestions = completions(typed, own, literals)[:k]
            self._snippets.add_to(suggestions, typed, k, self._language.word_filter)
            if suggestions:
                return Prediction(typed, suggestions)
        return None

    def _literals_around(self, before: str, after: str) -> list[str]:
        around = before, after, self._reply
        if self._literals is None or self._literals.around != around:
            self.document.read(*whole_chunks(before, after), self._reply)
            self._word = None  # It was worked out with the document read to another point.
            self._literals = _Literals(around, self.document.literals())
        return self._literals.found

    def _catch_up(self) -> None:
        """Drop what was worked out before the settings or the writer's words last changed."""
        engine, language = self._engine, self._language
        if self._engine_revision != engine.revision:
            self._engine_revision, self._word = engine.revision, None
            sources: Sequence[Source] = (
                language.corpus_source,
                language.personal_source,
                self.document,
                *([self._topic.sources[language]] if self._topic else []),
                language.addressee_source,
            )
            vocabulary = language.model.vocabulary
            self._mixer = Mixer(vocabulary, language.variety, sources, engine.network_for(language))
            self._phrases = Phrases(language, self._mixer)
        if self._personal_revision != (revision := language.personal.revision):
            self._personal_revision, self._word, self._literals = revision, None, None
            self._snippets = Snippets(language.personal.snippets(), language.tokenizer.acronyms)

    def _prepare(self, head: str, typed: str, suggestions: list[Suggestion], wait: bool) -> None:
        if self._mixer.network and not wait:
            text = self.lead.text(head, self._reply) + head
            chances = coming_texts(text, typed, suggestions)
            self._mixer.network.prepare(chances, carry_on=self._engine.settings.phrases)

    def _word_at(self, before: str, after: str, typed: str, wait: bool) -> _Word:
        word, late = self._word, self._late_word
        if late and (wait or not late.is_at(before, after)):
            late = None
        # Don't reorder a list that is on screen: apply a late neural result at the next key.
        is_on_show = late is not None and late.awaits_network and late.typed == typed
        if (
            word is None
            or not word.is_at(before, after)
            or (word.awaits_network and not is_on_show)
        ):
            word = self._start_word(before, after, wait, with_network=not is_on_show)
            if late:
                # So that a word which has led the list stays first while its letters are typed.
                word.place.lists = late.place.lists
        if self._mixer.network and word.typed != typed:
            word.continuations.clear()
        word.typed = typed
        self._word, self._late_word = word, word if late or word.awaits_network else None
        return word

    def _start_word(self, before: str, after: str, wait: bool, *, with_network: bool) -> _Word:
        context = self.read(before, after, wait)
        if neutral := self._language.restraint.neutral(context):
            context = neutral
        # The network has other tokens for words in capitals, and knows little about them.
        wants_network = self._mixer.network is not None and not (context.is_shouting or neutral)
        if wants_network:
            context.lead = self.lead.text(before, self._reply)
        mix = self._mixer.mix(context, with_network=wants_network and with_network)
        vocabulary = self._language.model.vocabulary
        is_silent = not mix.first and silence.is_foreign(context.spelled_out, vocabulary)
        apostrophe = "’" if before.rfind("’") > before.rfind("'") else "'"
        place = Place(mix, context, is_silent)
        return _Word(context, place, apostrophe, wants_network and not mix.has_network)


def _recent(tokens: tuple[str, ...], long_context: Sequence[str]) -> tuple[str, ...]:
    """The context of a habit: the sentence's last tokens and, if they are few, the one before's."""
    if len(tokens) < CONTEXT_LENGTH and tokens[0] == START:
        tokens = (*long_context[: -len(tokens)][-CONTEXT_LENGTH:], *tokens)
    return tuple(map(context_key, tokens[-CONTEXT_LENGTH:]))


def _is_shouting(tokens: tuple[str, ...]) -> bool:
    if not is_shouted(tokens[-1]):
        return False
    run = [token for token in tokens[-_SHOUTED_RUN:] if token != START]
    return len(run) > 1 and all(is_word(token) and token.isupper() for token in run)
