"""The words that a written word may stand for, before the context has its say."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from foretype.language.confusions import confusions_of
from foretype.model.format import WordFlag
from foretype.predict.loaded_language import LoadedLanguage
from foretype.predict.sources.topic.source import TopicSource
from foretype.predict.spelling.splitting import Splitter
from foretype.proofreading.weights import Change
from foretype.text.case import fold

_CACHED_WORDS = 1 << 15
_RAREST = 1e-8
_HIGHEST_COST, _MOST_NEAR_WORDS, _LEAST_PROMISE = 11.0, 10, -11.0
"""Of the words near a known one. A word's promise is its log odds with no context."""
_MOST_SPLITS = _MOST_JOINS = 3
_SHORTEST_STEM = 2


class Candidate(NamedTuple):
    """A correction, as the model spells it."""

    words: tuple[str, ...]
    change: Change
    edits: float = 0.0
    lift: float = 0.0
    """The log of how many times likelier the text's topic makes it."""


class KnownToken(NamedTuple):
    """What the model knows of a token."""

    id: int
    """That under which its n-grams are counted."""
    log_frequency: float
    form: str | None
    """The model's spelling, in this case if it has it. None for an unknown word."""


class Candidates:
    """Proposes corrections for one language."""

    def __init__(self, language: LoadedLanguage, topic: TopicSource | None) -> None:
        self._language, self._topic = language, topic
        self._model = language.model
        self._vocabulary = language.model.vocabulary
        self._confusions = confusions_of(language.model.language)
        self._splitter = Splitter(language.model)
        self.word = lru_cache(_CACHED_WORDS)(self._look_up)

    def for_unknown(self, word: str, context: Sequence[str]) -> list[Candidate]:
        """The words before it choose among the many that are somewhat like it."""
        scores = self._model.probabilities(context)
        near = self._language.speller.near_words(fold(word), scores)
        found = [Candidate((each,), Change.LETTERS, cost) for each, cost in near]
        found += [Candidate((each,), Change.LETTERS, cost) for each, cost in self._own_words(word)]
        if regular := self._confusions.irregular.get(word.lower()):
            found.append(Candidate((regular,), Change.LETTERS))
        return _distinct(
            [*self._same_letters(word), *self._terms(word), *found, *self._splits(word)], word
        )

    def joined(self, first: str, second: str) -> list[Candidate]:
        """For two words that are one, or one word twice."""
        if first.lower() == second.lower():
            return [Candidate((first,), Change.UNDOUBLE)]
        if form := self.word(first + second).form:
            return [Candidate((form,), Change.JOIN)]
        if self.word(first).form and self.word(second).form:
            return []
        # It may be misspelt as well as split: `to getha`.
        near = self._language.speller.near_words(fold(first + second), self._model.unigrams)
        parts = {first.lower(), second.lower()}
        return [
            Candidate((word,), Change.JOIN, cost)
            for word, cost in near[:_MOST_JOINS]
            if word.lower() not in parts and cost < _HIGHEST_COST
        ]

    def for_known(self, word: str) -> list[Candidate]:
        """Those that the language lists, and the few near words that are common enough."""
        small, confusions = word.lower(), self._confusions
        listed = [
            *self._same_letters(word),
            *self._known(confusions.sound_alikes.get(small, ()), Change.SOUND_ALIKE),
            *self._known(confusions.confused.get(small, ()), Change.CONFUSED),
        ]
        others = [*self._known(self._other_endings(small), Change.ENDING), *self._splits(word)]
        near = self._language.speller.near_words(fold(word), self._model.unigrams)
        least = self.word(word).log_frequency + _LEAST_PROMISE
        promising = (
            Candidate((each,), Change.LETTERS, cost)
            for each, cost in near
            if cost < _HIGHEST_COST and self.word(each).log_frequency - cost > least
        )
        found = _distinct([*listed, *others, *islice(promising, _MOST_NEAR_WORDS)], word)
        # The two spellings of `colour` share an id, and neither is a mistake for the other.
        return [
            each
            for each in found
            if each.change is Change.CAPITAL or self.word(each.words[0]).id != self.word(word).id
        ]

    def _look_up(self, token: str) -> KnownToken:
        vocabulary = self._vocabulary
        own_id = vocabulary.id_of(token)
        counted = vocabulary.unknown if own_id is None else vocabulary.id_after((), token)
        frequency = math.log(vocabulary.frequencies.item(counted) + _RAREST)
        return KnownToken(counted, frequency, None if own_id is None else vocabulary.words[own_id])

    def _known(self, words: Sequence[str], change: Change) -> list[Candidate]:
        return [Candidate((word,), change) for word in words if self.word(word).form == word]

    def _same_letters(self, word: str) -> Iterator[Candidate]:
        """Those that differ only in case, apostrophes or accents."""
        vocabulary, key = self._vocabulary, fold(word)
        for word_id in vocabulary.prefix_range(key):
            if vocabulary.keys[word_id] != key:
                break
            if not vocabulary.flags.item(word_id) & WordFlag.WORD:
                continue
            form = vocabulary.words[word_id]
            if form.lower() != word.lower():
                yield Candidate((form,), Change.MARKS)
            elif word.islower() and self._needs_capital(form):
                yield Candidate((form,), Change.CAPITAL)

    def _needs_capital(self, form: str) -> bool:
        """A name does. An acronym or a letter, such as `TV` or `B`, is often written without."""
        return form[0].isupper() and (
            not form.isupper() or form in self._model.language.capital_words
        )

    def _other_endings(self, word: str) -> list[str]:
        """The word with an ending added or taken off: `stopped` for `stop`, and the reverse."""
        longer = (word + word[-1], word) if len(word) > _SHORTEST_STEM else ()
        stems, found = [each for each in longer if self._vocabulary.prefix_range(fold(each))], []
        for ending in self._confusions.endings:
            found += [stem + ending for stem in stems]
            if word.endswith(ending) and len(stem := word.removesuffix(ending)) >= _SHORTEST_STEM:
                found += [stem, stem[:-1]] if stem[-1] == stem[-2] else [stem]
        return found

    def _splits(self, word: str) -> list[Candidate]:
        words = self._vocabulary.words
        cuts = (cut for cut in self._splitter.cuts(word.lower(), 2) if len(cut) > 1)
        splits = [Candidate(tuple(words[each] for each in cut), Change.SPLIT) for cut in cuts]
        return splits[:_MOST_SPLITS]

    def _terms(self, word: str) -> list[Candidate]:
        if not (topic := self._topic):
            return []
        near = self._language.speller.near_own_words(fold(word), topic.terms_like(fold(word)))
        return [Candidate((each,), Change.LETTERS, cost, topic.lift(each)) for each, cost in near]

    def _own_words(self, word: str) -> list[tuple[str, float]]:
        own = self._language.personal_source.unknown_like(fold(word))
        return self._language.speller.near_own_words(fold(word), own)


def _distinct(candidates: list[Candidate], written: str) -> list[Candidate]:
    """The first of each spelling, and no other word that differs from the written only in case."""
    found: dict[str, Candidate] = {}
    for each in candidates:
        key = " ".join(each.words).lower()
        if key != written.lower() or each.change is Change.CAPITAL:
            found.setdefault(key, each)
    return list(found.values())
