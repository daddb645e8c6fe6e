"""Words that go together at a distance: `airport` makes `flight` likelier for a while after."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from foretype.model.format import Vector
from foretype.model.trie import Trie

LARGEST_LIFT = 1000
"""A pair's lift is how much more often than by chance it occurs: 0 for no more, 1 for twice as
often. It is stored as the probability `lift / LARGEST_LIFT`."""
_STRENGTH = 1.0
_MOST_CUES = 16
_CACHED_CUES = 512

Lifts = tuple[NDArray[np.intp], Vector]


class Associations:
    def __init__(self, trie: Trie, id_of: Callable[[str], int]) -> None:
        self._trie, self._id_of = trie, id_of
        self._lifts = lru_cache(_CACHED_CUES)(self._find_lifts)

    def lift(self, vector: Vector, earlier: Sequence[str]) -> None:
        """Raise, in place, the words that go with the earlier tokens. The sum stays as it was.

        Multiplying leaves it to the n-grams to say what kind of word fits here.
        """
        found = filter(None, map(self._lifts, dict.fromkeys(reversed(earlier))))
        cues = list(islice(found, _MOST_CUES))
        if not cues:
            return
        ids, gains = map(np.concatenate, zip(*cues, strict=True))
        gains *= vector.take(ids)
        # Cues on one topic say much the same, so each counts for less when there are many.
        gains *= LARGEST_LIFT * _STRENGTH / math.sqrt(1 + len(cues))
        np.add.at(vector, ids, gains)
        vector *= 1 / (1 + gains.sum())

    def _find_lifts(self, token: str) -> Lifts | None:
        followers = self._trie.followers((self._id_of(token),))
        return followers.decode() if followers else None
