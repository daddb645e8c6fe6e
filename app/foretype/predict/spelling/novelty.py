"""How likely a string is as a new word: the rival of every correction."""

from collections.abc import Sequence

import numpy as np

from foretype.predict.spelling.alphabet import Alphabet, Codes

_NEW_WORD_COST = 5.0
"""About one word of running text in 150 is new to the model."""
_SAMPLED_WORDS = 10_000
_SMOOTHING = 8.0


class Novelty:
    """A trigram model of the letters in a vocabulary's words."""

    def __init__(self, alphabet: Alphabet, keys: Sequence[str]) -> None:
        self._letter_of = alphabet.letter_of
        size = len(alphabet.letters)
        letters = self._letter_of.take(alphabet.encode(keys[:: 1 + len(keys) // _SAMPLED_WORDS]))
        counts = np.zeros((size, size, size), np.float32)
        np.add.at(counts, (letters[:-2] * (letters[1:-1] != 0), letters[1:-1], letters[2:]), 1)

        probabilities = np.full(size, 1 / size, np.float32)
        for seen in (counts.sum(axis=(0, 1)), counts.sum(axis=0), counts):
            total = seen.sum(axis=-1, keepdims=True)
            probabilities = (seen + _SMOOTHING * probabilities) / (total + _SMOOTHING)
        self._costs = -np.log(probabilities)

    def cost(self, typed: Codes, *, finished: bool) -> float:
        """-log P(the next word is a new one that starts with, or if finished is, `typed`)."""
        letters = [0, 0, *self._letter_of.take(typed).tolist(), *[0] * finished]
        triples = zip(letters, letters[1:], letters[2:], strict=False)
        return _NEW_WORD_COST + sum(map(self._costs.item, triples))
