"""From the network's probabilities for the next token to probabilities for the next word.

The words that begin with one token share its probability in proportion to their prior scores,
which come from the n-gram model, the document and the writer's habits.
"""

import numpy as np
from numpy.typing import NDArray

from foretype.model.format import Vector
from foretype.model.vocabulary import Vocabulary, WordFlag
from foretype.model.weights import NeuralWeights
from foretype.predict.mixing import Mix
from foretype.predict.sources.neural.pieces import Pieces
from foretype.predict.sources.source import Scores
from foretype.predict.suggestion import Origin
from foretype.text.case import capitalise

_CAPITAL_AT_START, _CAPITAL_WITHIN = 0.97, 0.02
"""The prior chance that an ordinary word has a capital at a sentence's start, and within one."""
_MOST_CAPITALISED, _LEAST_CAPITALISED = 48, 2e-5
"""Which words, by rank and by probability, are listed again with a capital within a sentence."""
_NOTHING = np.float32(1e-20)


class Weigher:
    """Weighs the words that follow a space, or those that follow none: their tokens differ.

    A group is the words that have the same first token, both as they are and with a capital. There
    are far fewer groups than words, so most of the arithmetic is done on those.
    """

    def __init__(
        self, vocabulary: Vocabulary, pieces: Pieces, weights: NeuralWeights, *, spaced: bool
    ) -> None:
        self._weights = weights
        self._vocabulary, self._pieces = vocabulary, pieces
        self.lead = lead = " " if spaced else ""
        self._is_word = vocabulary.flags & int(WordFlag.WORD) != 0
        self._not_words = np.flatnonzero(~self._is_word)
        plain = pieces.first_tokens(lead + word for word in vocabulary.words)
        capital = pieces.first_tokens(lead + capitalise(word) for word in vocabulary.words)
        pairs, self._group_of = np.unique(plain * len(pieces) + capital, return_inverse=True)
        self._plain, self._capital = np.divmod(pairs, len(pieces))
        """By group, the first token of its words as they are, and with a capital."""
        self._group_of[self._not_words] = len(pairs)  # One more group, which is not weighed.
        self._by_token, self._token_starts = self._index_by_token(plain, capital)

    def weigh(self, next_token: Vector, tokens_read: int, mix: Mix, opens_sentence: bool) -> Scores:
        prior, unknown = mix.scores, mix.unknown
        capital_chance = _CAPITAL_AT_START if opens_sentence else _CAPITAL_WITHIN
        shown = map(capitalise, unknown) if opens_sentence else unknown
        unknown_tokens = self._pieces.first_tokens(self.lead + word for word in shown)
        unknown_priors = np.fromiter(unknown.values(), np.float32)

        by_group = np.zeros(len(self._plain) + 1, np.float32)
        np.add.at(by_group, self._group_of, prior)
        claims = np.zeros_like(next_token)
        np.add.at(claims, self._plain, by_group[:-1] * (1 - capital_chance))
        np.add.at(claims, self._capital, by_group[:-1] * capital_chance)
        np.add.at(claims, unknown_tokens, unknown_priors)
        factors = _factors(next_token, claims, self._weights, tokens_read)

        as_capitals = factors.take(self._capital) * capital_chance
        in_any_case = factors.take(self._plain) * (1 - capital_chance) + as_capitals
        # Every group is in range, and "wrap" is the quickest way to leave that unchecked.
        scores = np.append(in_any_case, np.float32(1)).take(self._group_of, mode="wrap")
        scores *= prior
        others = dict(
            zip(unknown, (unknown_priors * factors[unknown_tokens]).tolist(), strict=True)
        )
        if not opens_sentence:
            least = _LEAST_CAPITALISED * float(claims.sum())
            ids = np.flatnonzero(scores > least)
            ids = ids[self._is_word[ids]]
            groups = self._group_of[ids]
            capitals = prior[ids] * as_capitals[groups]
            kept = (capitals > least) & (self._capital[groups] != self._plain[groups])
            self._list_capitals(ids[kept], capitals[kept], scores, others)
        total = float(scores.sum())
        scores /= total
        others = {word: score / total for word, score in others.items()}
        return Scores(Origin.NEURAL, scores, None, others)

    def commonest(self, token: int, count: int) -> list[str]:
        """At most so many of the words that begin with a token, with a capital if it has one."""
        # The network may have more tokens than its tokenizer.
        start, stop = self._token_starts.take([token, token + 1], mode="clip").tolist()
        ids, words = self._by_token[start:stop][:count].tolist(), self._vocabulary.words
        is_plain = (self._plain[self._group_of[ids]] == token).tolist()
        return [
            words[at] if as_is else capitalise(words[at])
            for at, as_is in zip(ids, is_plain, strict=True)
        ]

    def _index_by_token(
        self, plain: NDArray[np.intp], capital: NDArray[np.intp]
    ) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
        """The words' ids by first token, commonest first; and where each token's words start."""
        words = np.flatnonzero(self._is_word)
        changed = words[capital[words] != plain[words]]
        ids, tokens = np.append(words, changed), np.append(plain[words], capital[changed])
        order = np.lexsort((-self._vocabulary.frequencies[ids], tokens))
        starts = tokens[order].searchsorted(np.arange(len(self._pieces) + 1))
        return ids[order].astype(np.int32), starts

    def _list_capitals(
        self, ids: NDArray[np.intp], capitals: Vector, scores: Vector, others: dict[str, float]
    ) -> None:
        """Move the likeliest of `capitals` to their own forms: `Service` after `Postal`."""
        vocabulary, best = self._vocabulary, np.argsort(capitals)[-_MOST_CAPITALISED:]
        scores[ids[best]] -= capitals[best]
        for word_id, score in zip(ids[best].tolist(), capitals[best].tolist(), strict=True):
            form = capitalise(vocabulary.words[word_id])
            form_id = vocabulary.id_of(form)
            if form_id is not None and vocabulary.words[form_id] == form:
                scores[form_id] += score
            else:
                others[form] = others.get(form, 0.0) + score


def _factors(
    next_token: Vector, claims: Vector, weights: NeuralWeights, tokens_read: int
) -> Vector:
    """By first token, what a word's prior score is multiplied by. The total stays the same."""
    total = claims.sum()
    wanted = next_token * (claims > 0)
    ratios = wanted * (total / (wanted.sum() + _NOTHING)) / (claims + _NOTHING)
    factors: Vector = weights.factor(ratios, tokens_read)
    factors *= total / ((factors * claims).sum() + _NOTHING)
    return factors
