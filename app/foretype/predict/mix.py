"""Every source's say on the next word, added up once for each word that the writer starts."""

import numpy as np

from foretype.model.vocabulary import Vocabulary
from foretype.predict.distribution import Share, Vector
from foretype.predict.document import Votes
from foretype.predict.suggestion import Origin
from foretype.text.case import fold

_EXPECTED = 0.04
_CREDITED_PART = 0.4
"""A source that gives a word this much of its score is named as its origin."""


class Mix:
    """Scores by word id, and by word for the writer's words that the model lacks.

    Scores are probabilities times `total`, which saves a pass over the vector for each source.
    """

    def __init__(
        self, vocabulary: Vocabulary, base: Vector, origin: Origin, votes: Votes, share: Share
    ) -> None:
        self._vocabulary = vocabulary
        self._base, self._base_origin = base, origin
        self._share = share
        self.first = share.first
        """A word that the writer's habit puts before all others."""
        self.total = (1 + float(votes.weights.sum()) + sum(votes.strangers.values())) / share.rest
        if share.vector is None:
            self.scores = base.copy()
        else:
            self.scores = share.vector * np.float32(self.total)
            self.scores += base
        np.add.at(self.scores, votes.ids, votes.weights)
        self.strangers = dict(votes.strangers)
        for word, probability in share.words.items():
            word_id = vocabulary.id_of(word)
            if word_id is not None and vocabulary.words[word_id] == word:
                self.scores[word_id] += probability * self.total
            else:
                self.strangers[word] = self.strangers.get(word, 0.0) + probability * self.total
        self._stranger_keys = [(fold(word), word) for word in self.strangers]

    def strangers_from(self, key: str) -> dict[str, float]:
        """The scores of the words that the model lacks and that start with a folded prefix."""
        found = {
            word: self.strangers[word] for its, word in self._stranger_keys if its.startswith(key)
        }
        if key and self._share.completions:
            for word, probability in self._share.completions(key).items():
                found[word] = found.get(word, 0.0) + probability * self.total
        return found

    def expects(self, word: str) -> bool:
        """Whether the word was likely here even before its first letter."""
        word_id = self._vocabulary.id_of(word)
        score = self.strangers.get(word) or (word_id is not None and self.scores.item(word_id))
        return word == self.first or score >= _EXPECTED * self.total

    def own_score(self, word_id: int) -> float:
        """The part of a word's score that comes from the writer, here or in the past."""
        return self.scores.item(word_id) - self._base.item(word_id)

    def origin(self, word: str, word_id: int | None) -> Origin:
        if word == self.first:
            return Origin.PERSONAL
        if word_id is None:
            is_learned = word in self._share.words or self._is_own(word)
            return Origin.PERSONAL if is_learned else Origin.DOCUMENT
        score = self.scores.item(word_id)
        if self._base.item(word_id) > (1 - _CREDITED_PART) * score:
            return self._base_origin
        habit = self._share.words.get(word, 0.0)
        if self._share.vector is not None:
            habit += self._share.vector.item(word_id)
        is_habit = habit * self.total >= _CREDITED_PART / 2 * score
        return Origin.PERSONAL if is_habit else Origin.DOCUMENT

    def _is_own(self, word: str) -> bool:
        return bool(self._share.completions and word in self._share.completions(fold(word)))
