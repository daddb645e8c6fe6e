"""Back-off n-grams over ids, read from their table a page at a time."""

import math
import struct
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from foretype.model.format import (
    CODE_BITS,
    CODE_MASK,
    CONTEXT_BYTES,
    ENTRY_BYTES,
    PROBABILITY_OF_CODE,
    Vector,
)

type Row = tuple[int, int, int, int, bytes]
"""A `Page` as SQLite gives it."""

_CACHED_CONTEXTS, _CACHED_WORDS = 2048, 4096
# Decoded entries take three times the room, so only those of the longest contexts are kept.
_CACHED_LONG_CONTEXTS, _LONG = 12, 5000
_FEW = 16
"""A loop over this many entries is quicker than calling NumPy."""
_PROBABILITIES: list[float] = PROBABILITY_OF_CODE.tolist()
_half_float_at = struct.Struct("<e").unpack_from


class Followers:
    """The ids that were seen after one context."""

    __slots__ = ("_likeliest", "backoff", "entries", "first_node")

    def __init__(self, entries: memoryview, first_node: int, backoff: float) -> None:
        self.entries = entries
        self.first_node = first_node
        self.backoff = backoff
        self._likeliest: tuple[int, float] | None = None if entries else (0, 0.0)

    def index(self, word: int) -> int | None:
        entries = self.entries
        place = bisect_left(entries, word << CODE_BITS)
        return place if place < len(entries) and entries[place] >> CODE_BITS == word else None

    def decode(self) -> tuple[NDArray[np.intp], Vector]:
        entries = np.asarray(self.entries, np.intp)
        return entries >> CODE_BITS, PROBABILITY_OF_CODE.take(entries & CODE_MASK)

    def likeliest(self) -> tuple[int, float]:
        if self._likeliest is None:
            entries = self.entries
            if len(entries) <= _FEW:
                entry = min(entries, key=CODE_MASK.__and__)
            else:
                entry = entries[int(np.frombuffer(entries, np.uint8)[::ENTRY_BYTES].argmin())]
            self._likeliest = entry >> CODE_BITS, _PROBABILITIES[entry & CODE_MASK]
        return self._likeliest


class Trie:
    """P(id | context) is the longest n-gram's own probability, times the back-off weights of the
    longer contexts that lack it."""

    def __init__(self, base: Vector, row_of: Callable[[int], Row | None]) -> None:
        self.base = base
        """The distribution with no context."""
        self._row_of = row_of
        self._commonest = int(base.argmax()), float(base.max())
        # One word's followers fill the largest pages, so this answer outlives them in the cache.
        self._likeliest_after = lru_cache(_CACHED_WORDS)(self._find_likeliest_after)
        self.followers = lru_cache(_CACHED_CONTEXTS)(self._find_followers)
        self._decode_long = lru_cache(_CACHED_LONG_CONTEXTS)(Followers.decode)

    def probabilities(self, context: tuple[int, ...], scale: float = 1.0) -> Vector:
        links, rest = self._chain(context, scale)
        vector = self.base * np.float32(rest)
        for followers, weight in reversed(links):
            entries = followers.entries
            if len(entries) <= _FEW:
                for entry in entries:
                    vector[entry >> CODE_BITS] = _PROBABILITIES[entry & CODE_MASK] * weight
            else:
                is_long = len(entries) > _LONG
                ids, probabilities = self._decode_long(followers) if is_long else followers.decode()
                vector[ids] = probabilities * weight
        return vector

    def probability(self, context: tuple[int, ...], word: int) -> float:
        weight = 1.0
        for start in range(len(context)):
            if followers := self.followers(context[start:]):
                if (place := followers.index(word)) is not None:
                    return weight * _PROBABILITIES[followers.entries[place] & CODE_MASK]
                weight *= followers.backoff
        return weight * self.base.item(word)

    def likeliest(self, context: tuple[int, ...]) -> tuple[int, float]:
        """Exact for interpolated smoothing, where no longer context lowers what a shorter gave."""
        best, most, weight = 0, 0.0, 1.0
        for start in range(len(context) - 1):
            if followers := self.followers(context[start:]):
                word, probability = followers.likeliest()
                if probability * weight > most:
                    best, most = word, probability * weight
                if (weight := weight * followers.backoff) <= most:
                    return best, most  # No shorter context can do better.
        word, probability = self._likeliest_after(context[-1]) if context else self._commonest
        return (word, probability * weight) if probability * weight > most else (best, most)

    def _find_likeliest_after(self, word: int) -> tuple[int, float]:
        commonest, probability = self._commonest
        if (followers := self.followers((word,))) is None:
            return commonest, probability
        seen, probability = followers.likeliest(), probability * followers.backoff
        return seen if seen[1] > probability else (commonest, probability)

    def _chain(
        self, context: tuple[int, ...], weight: float
    ) -> tuple[list[tuple[Followers, float]], float]:
        """The followers of each known ending of the context, longest first, each with the weight
        that the longer ones leave to it; and the weight that is left to the base."""
        links = []
        for start in range(len(context)):
            if followers := self.followers(context[start:]):
                links.append((followers, weight))
                weight *= followers.backoff
        return links, weight

    def _find_followers(self, context: tuple[int, ...]) -> Followers | None:
        node = context[-1]
        if len(context) > 1:
            parent = self.followers(context[:-1])
            if parent is None or (index := parent.index(node)) is None:
                return None
            node = parent.first_node + index
        row = self._row_of(node)
        if row is None:
            return None
        first_context, first_child, count, _, data = row
        view = memoryview(data)
        shorts = view[: 4 * count].cast("H")
        place = bisect_left(shorts, node - first_context, 0, count)
        if place == count or shorts[place] != node - first_context:
            return None
        start = shorts[count + place]
        stop = shorts[count + place + 1] if place + 1 < count else None
        entries = view[CONTEXT_BYTES * count :].cast("I")[start:stop]
        (log_backoff,) = _half_float_at(data, 4 * count + 2 * place)
        return Followers(entries, first_child + start, math.exp(log_backoff))
