"""From a mix and the letters typed so far to the list that the writer sees."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import merge
from itertools import chain

import numpy as np

from foretype.model.vocabulary import Vocabulary, WordFlag
from foretype.predict.distribution import Vector
from foretype.predict.mix import Mix
from foretype.predict.spelling.speller import Speller
from foretype.predict.suggestion import Origin, Suggestion
from foretype.predict.variety import Variety
from foretype.predict.word_filter import WordFilter
from foretype.text.case import fold, keeps_marks, match_case

_NAME_TYPED_SMALL = 0.04
"""The chance that a writer starts a name without its capital."""
_WORD_TYPED_CAPITAL = 0.02
"""The chance that a writer gives an ordinary word a capital in mid-sentence."""
_MOST_REJECTED = 60
"""How many unfit words are passed over before a list is left short."""

Candidate = tuple[float, str, int | None]
"""A score (negated, so that the best sorts first), a word, and its id if the model has it."""


@dataclass(slots=True)
class Place:
    """Where a word is being written, and what has come first there so far."""

    mix: Mix
    opens_sentence: bool
    is_shouting: bool
    is_silent: bool
    """Whether no word is offered before its first letter."""
    leaders: dict[str, Candidate | None]
    """By the letters typed."""


class Ranker:
    def __init__(
        self,
        vocabulary: Vocabulary,
        word_filter: WordFilter,
        variety: Variety,
        speller: Speller,
        *,
        flexible_spelling: bool,
    ) -> None:
        self._vocabulary = vocabulary
        self._filter = word_filter
        self._other_spelling = variety.other_spelling
        self._speller = speller
        self._flexible_spelling = flexible_spelling
        is_name = vocabulary.flags & int(WordFlag.CAPITALISED) != 0
        self._typed_small = word_filter.mask * np.where(is_name, np.float32(_NAME_TYPED_SMALL), 1)
        self._typed_capital = word_filter.mask * np.where(
            is_name, 1, np.float32(_WORD_TYPED_CAPITAL)
        )

    def rank(self, place: Place, typed: str, k: int) -> list[Suggestion]:
        """The `k` best words for `typed`, which is in its normal form."""
        if place.is_silent and not typed:
            place.leaders[""] = None
            return []
        candidates, mass, corrected = self._candidates(place, typed, k)
        has_marks = not typed.isascii() or "'" in typed
        found: dict[str, Suggestion] = {}
        leader = None
        for tries, candidate in enumerate(candidates):
            score, word, word_id = candidate
            if tries > k + _MOST_REJECTED:
                break
            is_correction = word in corrected
            if has_marks and not is_correction and not keeps_marks(word, typed):
                continue
            text = match_case(word, typed, opens_sentence=place.opens_sentence)
            if place.is_shouting and not any(map(str.islower, typed)):
                text = text.upper()
            # A finished word is there so that a pick from habit does no harm; lower down it would
            # only take a place.
            if text in found or (text == typed and found) or not self._filter.allows(word):
                continue
            origin = Origin.CORRECTION if is_correction else place.mix.origin(word, word_id)
            found[text] = Suggestion(text, min(1.0, -score / mass), origin)
            leader = leader or candidate
            if len(found) == k:
                break
        place.leaders[typed] = leader
        return list(found.values())

    def respell(self, place: Place, word: str, k: int) -> list[str]:
        """Corrections for a word that is finished, and wrong."""
        mix = place.mix
        found = self._speller.corrections(word, mix.scores, mix.strangers, 0.0, 2 * k)
        ids = self._vocabulary.prefix_range(fold(word))
        # The speller leaves out words that only add letters or marks to the end.
        longer = self._vocabulary.words[ids.start : min(ids.stop, ids.start + _MOST_REJECTED)]
        near = [each for each in longer if len(fold(each)) <= len(word) + 1]
        words = [self._filter.likely_meant(word), *near[:1], *(each for each, _ in found)]
        cased = (match_case(each, word) for each in words if each and self._filter.allows(each))
        return [each for each in dict.fromkeys(cased) if each != word][:k]

    def _candidates(
        self, place: Place, typed: str, k: int
    ) -> tuple[Iterator[Candidate], float, dict[str, float]]:
        """The words in order, the sum of their scores, and those of them that are corrections."""
        mix, key = place.mix, fold(typed)
        ids = self._vocabulary.prefix_range(key) if key else range(len(mix.scores))
        case = self._case_likelihoods(place, typed)
        scores = mix.scores[ids.start : ids.stop] * case[ids.start : ids.stop]
        strangers = mix.strangers_from(key)
        for word in strangers:
            strangers[word] *= self._case_likelihood(place, typed, word)
        mass = float(np.add.reduce(scores)) + sum(strangers.values())

        corrected: dict[str, float] = {}
        if self._flexible_spelling and key:
            exact = mass / (_WORD_TYPED_CAPITAL if case is self._typed_capital else 1)
            found = self._speller.corrections(typed, mix.scores, mix.strangers, exact, k + 2)
            corrected = {w: s * self._case_likelihood(place, typed, w) for w, s in found}
        pinned = self._pinned(place, typed, key, strangers) if mass else []
        mass += sum(corrected.values())

        ranked = self._best_first(mix, scores, ids)
        if strangers or corrected:
            others: list[Candidate] = [(-s, w, None) for w, s in (strangers | corrected).items()]
            ranked = merge(ranked, sorted(others))
        return chain(pinned, ranked), mass or 1.0, corrected

    def _pinned(
        self, place: Place, typed: str, key: str, strangers: dict[str, float]
    ) -> list[Candidate]:
        """The words that lead whatever their scores: a habit, and the first of the list before."""
        words = [place.mix.first] if place.mix.first else []
        if typed:
            if typed[:-1] not in place.leaders:
                self.rank(place, typed[:-1], 1)
            if (leader := place.leaders[typed[:-1]]) is not None:
                words.insert(0, leader[1])
        pinned: list[Candidate] = []
        for word in words:
            if not word.lower().startswith(typed.lower()):
                continue
            word_id = self._vocabulary.id_of(word)
            if word_id is not None and self._vocabulary.words[word_id] == word:
                likelihood = self._case_likelihood(place, typed, word)
                pinned.append((-place.mix.scores.item(word_id) * likelihood, word, word_id))
            elif word in strangers:
                pinned.append((-strangers[word], word, None))
        return pinned

    def _best_first(self, mix: Mix, scores: Vector, ids: range) -> Iterator[Candidate]:
        """Uses `scores` up. For a few words, repeated `argmax` beats `argpartition` tenfold."""
        words = self._vocabulary.words
        while len(scores):
            index = int(scores.argmax())
            score = scores.item(index)
            if score <= 0:
                return
            scores[index] = 0
            word_id = ids[index]
            # A spelling that the writer has used overrides the variety of their settings.
            other = self._other_spelling.get(word_id, -1)
            if other in ids and mix.own_score(other) > mix.own_score(word_id):
                yield -score, words[other], other
            yield -score, words[word_id], word_id

    def _case_likelihoods(self, place: Place, typed: str) -> Vector:
        """For each of the model's words, the chance of starting it in the case that was typed."""
        if typed[:1].islower():
            return self._typed_small
        if typed[:1].isupper() and not (place.opens_sentence or place.is_shouting):
            return self._typed_capital
        return self._filter.mask

    def _case_likelihood(self, place: Place, typed: str, word: str) -> float:
        case = self._case_likelihoods(place, typed)
        if word[0].isupper():
            return _NAME_TYPED_SMALL if case is self._typed_small else 1.0
        return _WORD_TYPED_CAPITAL if case is self._typed_capital else 1.0
