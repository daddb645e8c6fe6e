"""Back-off n-grams over ids, read from their table a page at a time."""

import math
import struct
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from foretype.model.format import (
    CODE_BITS,
    CODE_MASK,
    CONTEXT_BYTES,
    PROBABILITY_OF_CODE,
    Page,
    Vector,
)

_CACHED_CONTEXTS = 2048


@dataclass(slots=True)
class Followers:
    """The ids that were seen after one context."""

    entries: memoryview
    first_node: int
    backoff: float
    _decoded: tuple[NDArray[np.intp], Vector] | None = None
    _likeliest: tuple[int, float] | None = None

    def index(self, word: int) -> int | None:
        place = bisect_left(self.entries, word << CODE_BITS)
        found = place < len(self.entries) and self.entries[place] >> CODE_BITS == word
        return place if found else None

    def decoded(self) -> tuple[NDArray[np.intp], Vector]:
        if self._decoded is None:
            entries = np.asarray(self.entries, np.intp)
            self._decoded = entries >> CODE_BITS, PROBABILITY_OF_CODE.take(entries & CODE_MASK)
        return self._decoded

    def likeliest(self) -> tuple[int, float]:
        if self._likeliest is None:
            if not self.entries:
                return 0, 0.0
            entry = self.entries[int(np.frombuffer(self.entries, np.uint8)[::4].argmin())]
            self._likeliest = entry >> CODE_BITS, PROBABILITY_OF_CODE.item(entry & CODE_MASK)
        return self._likeliest


class Trie:
    """P(id | context) is the longest n-gram's own probability, times the back-off weights of the
    longer contexts that lack it."""

    def __init__(self, base: Vector, page_of: Callable[[int], Page | None]) -> None:
        self.base = base
        """The distribution with no context."""
        self._page_of = page_of
        self._commonest = int(base.argmax())
        self._followers = lru_cache(_CACHED_CONTEXTS)(self._find_followers)

    def chain(self, context: tuple[int, ...]) -> tuple[list[tuple[Followers, float]], float]:
        """The followers of each known ending of the context, shortest first, each with the weight
        that the longer ones leave to it; and the weight that is left to the base."""
        links, weight = [], 1.0
        for start in range(len(context)):
            if followers := self._followers(context[start:]):
                links.append((followers, weight))
                weight *= followers.backoff
        return links[::-1], weight

    def probabilities(self, context: tuple[int, ...], scale: float = 1.0) -> Vector:
        links, rest = self.chain(context)
        vector = self.base * np.float32(rest * scale)
        for followers, weight in links:
            ids, probabilities = followers.decoded()
            vector[ids] = probabilities * (weight * scale)
        return vector

    def probability(self, context: tuple[int, ...], word: int) -> float:
        links, rest = self.chain(context)
        for followers, weight in reversed(links):
            if (place := followers.index(word)) is not None:
                return weight * PROBABILITY_OF_CODE.item(followers.entries[place] & CODE_MASK)
        return rest * self.base.item(word)

    def likeliest(self, context: tuple[int, ...]) -> tuple[int, float]:
        """Exact for interpolated smoothing, where no longer context lowers what a shorter gave."""
        links, rest = self.chain(context)
        best, most = self._commonest, rest * self.base.item(self._commonest)
        for followers, weight in links:
            word, probability = followers.likeliest()
            if probability * weight > most:
                best, most = word, probability * weight
        return best, most

    def _find_followers(self, context: tuple[int, ...]) -> Followers | None:
        if len(context) == 1:
            return self._children(context[0])
        parent = self._followers(context[:-1])
        if parent is None or (place := parent.index(context[-1])) is None:
            return None
        return self._children(parent.first_node + place)

    def _children(self, node: int) -> Followers | None:
        page = self._page_of(node)
        if page is None:
            return None
        data, count = memoryview(page.data), page.contexts
        shorts = data[: 4 * count].cast("H")
        place = bisect_left(shorts, node - page.first_context, 0, count)
        if place == count or shorts[place] != node - page.first_context:
            return None
        start = shorts[count + place]
        stop = shorts[count + place + 1] if place + 1 < count else None
        (log_backoff,) = struct.unpack_from("<e", data, 4 * count + 2 * place)
        entries = data[CONTEXT_BYTES * count :].cast("I")[start:stop]
        return Followers(entries, page.first_child + start, math.exp(log_backoff))
