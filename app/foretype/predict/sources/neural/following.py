"""From the network's probabilities for the next token to the next word or mark of a phrase.

As in a list, the words that begin with one token share its probability in proportion to their
prior scores. Only the likeliest tokens are looked at, and the commonest words of each.
"""

from collections.abc import Mapping

import numpy as np

from foretype.model.format import Vector
from foretype.model.reader import Model
from foretype.predict.sources.neural.pieces import Pieces
from foretype.predict.sources.neural.weighing import Weigher
from foretype.predict.sources.source import Lookahead
from foretype.text.case import capitalise
from foretype.text.tokens import END, START, UNKNOWN, is_word

_LIKELY_TOKEN = 0.04
_WORDS_A_TOKEN = 6
_MARKS = {mark: mark for mark in ",;:-"} | {mark: END + mark for mark in ".?!\n"}
_MARK_PRIOR = 0.1
"""That of a plain mark, beside the writer's own ways of ending a sentence with it."""
_UNKNOWN_SHARE = 0.001
"""The part of the unknown words' probability that falls to those with one first token."""


class Follower:
    """Names the words and marks that the network finds likely after a phrase."""

    def __init__(self, model: Model, pieces: Pieces) -> None:
        self._model, self._pieces = model, pieces
        texts = map(pieces.decode, range(len(pieces)))
        self._lengthens = np.array([bool(text) and is_word("a" + text) for text in texts])
        self._lengthening = self._lengthens.astype(np.float32)
        self._marks = {pieces.encode(mark)[0]: token for mark, token in _MARKS.items()}

    def follow(
        self, next_token: Vector, ahead: Lookahead, votes: Mapping[str, float], weigher: Weigher
    ) -> dict[str, float]:
        """Probabilities by word or mark. `votes` are those of the document and the habits."""
        total, likely = 1.0, np.flatnonzero(next_token > _LIKELY_TOKEN)
        if ahead.gap == " ":
            # The phrase's last word is whole, so a token that would lengthen it is ruled out.
            known = next_token[: len(self._lengthens)]
            total = max(1 - float(np.einsum("i,i->", known, self._lengthening)), _LIKELY_TOKEN)
            likely = np.flatnonzero((known > _LIKELY_TOKEN * total) & ~self._lengthens)
        claims = {token: self._priors(token, ahead, weigher) for token in likely.tolist()}
        for word, vote in votes.items():
            if (priors := claims.get(self._first_token(word, ahead, weigher))) is not None:
                priors[word] = priors.get(word, 0.0) + vote
        found = {UNKNOWN: 0.0}
        for token, priors in claims.items():
            scale = next_token.item(token) / total / sum(priors.values())
            for word in priors.keys() - {UNKNOWN}:
                found[word] = found.get(word, 0.0) + priors[word] * scale
        return found

    def _priors(self, token: int, ahead: Lookahead, weigher: Weigher) -> dict[str, float]:
        if (mark := self._marks.get(token)) and ahead.sentence[-1] != START:
            return {mark: _MARK_PRIOR}
        probability, sentence = self._model.probability, ahead.sentence
        words = weigher.commonest(token, _WORDS_A_TOKEN)
        priors = {word: probability(sentence, word) for word in words}
        return priors | {UNKNOWN: _UNKNOWN_SHARE * probability(sentence, UNKNOWN) + 1e-12}

    def _first_token(self, word: str, ahead: Lookahead, weigher: Weigher) -> int:
        if is_word(word):
            word = weigher.lead + (capitalise(word) if ahead.sentence[-1] == START else word)
        elif word.startswith(END):
            word = word.removeprefix(END)[:1] or "."
        return self._pieces.encode(word)[0]
