"""Counts of the n-grams that reach a minimum, an order at a time.

An n-gram can reach the minimum only if both of its (n-1)-grams did, so each order looks at fewer
places in the text than the last.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from foretype_builder.arrays import Floats, Ids, Integers, sums
from foretype_builder.progress import steps

HIGHEST_MINIMUM = 1000
"""Counts from this one up are not told apart when a minimum is chosen."""


@dataclass(frozen=True)
class Counts:
    """The n-grams of one order, sorted by parent and word. Unigrams are in the order of the ids."""

    parents: Ids
    """The place of each n-gram without its last word, in the order below."""
    words: Ids
    suffixes: Ids
    """The place of each n-gram without its first word, in the order below."""
    counts: Integers
    weights: Floats | Integers
    """The counts with each occurrence at its source's weight: `counts` itself, if all are equal."""
    occurrences: int
    """The sum of the counts of the whole order, with those that fell short of the minimum."""
    dropped: tuple[int, ...] = (0,)
    """For each count under the minimum, how many of the n-grams that were tallied had it."""

    def __len__(self) -> int:
        return len(self.words)


class Text(Protocol):
    """Sentences, with ids for their tokens."""

    def unigrams(self, size: int) -> Counts: ...

    def tally(self, min_count: int, room: int) -> Counts:
        """The next order. The minimum is raised if more than `room` n-grams reach it."""


def count_ngrams(
    text: Text, size: int, min_counts: Sequence[int], room: int = 1 << 31
) -> list[Counts]:
    """Unigrams of a vocabulary of this size, then an order for each minimum count."""
    orders = [text.unigrams(size)]
    for order, min_count in enumerate(steps("Counting", min_counts), 1):
        share = room if order == len(min_counts) else room // 2
        orders.append(text.tally(max(min_count, len(orders[-1].dropped)), share))
        room -= len(orders[-1])
    return orders


def fall_short(histogram: Integers, min_count: int, room: int) -> tuple[int, ...]:
    """The part of a histogram of counts that must go. Its length is the minimum to use."""
    needed = int(np.count_nonzero(histogram[::-1].cumsum() > room))
    return tuple(np.pad(histogram, (0, min_count))[: max(min_count, needed)].tolist())


class Batch:
    """Whole sentences that fit in memory, and the n-gram that ends at each of their tokens."""

    def __init__(self, blocks: Iterable[tuple[Ids, int]], start: int, *, weighted: bool) -> None:
        arrays, weights = zip(*blocks, strict=True)
        self._tokens = np.concatenate(arrays)
        lengths = [len(array) for array in arrays]
        del arrays
        self._weights = np.repeat(np.array(weights, np.uint16), lengths) if weighted else None
        self._lengths = np.diff(np.flatnonzero(self._tokens == start), append=len(self._tokens))
        self._nodes = self._tokens
        words, places = _sort_stably(self._tokens)
        self._places = places[words != start]
        """Where an n-gram of the next order may end, sorted by the word there."""
        self._tallied: tuple[Ids, Ids] | None = None
        """The places of the n-grams last tallied, in their order, and how many each has."""

    def unigrams(self, size: int) -> Counts:
        counts = np.bincount(self._tokens, minlength=size)
        weights = counts if self._weights is None else sums(self._tokens, self._weights, size)
        nowhere, words = np.zeros(size, np.int32), np.arange(size, dtype=np.int32)
        return Counts(nowhere, words, nowhere, counts, weights, len(self._tokens))

    def tally(self, min_count: int, room: int) -> Counts:
        if self._tallied:
            self.relabel(np.arange(len(self._tallied[1]), dtype=np.int32))
        parents, places = self._sorted_by_parent()
        words = self._tokens.take(places)
        is_first = np.ones(len(places) + 1, bool)
        is_first[1:-1] = (parents[1:] != parents[:-1]) | (words[1:] != words[:-1])
        firsts = np.flatnonzero(is_first).astype(np.int32)
        counts = np.diff(firsts)

        histogram = np.bincount(np.minimum(counts, HIGHEST_MINIMUM))
        dropped = fall_short(histogram, min_count, room)
        is_kept = counts >= len(dropped)
        kept_places = places.compress(np.repeat(is_kept, counts))
        firsts, counts = firsts[:-1].compress(is_kept), counts.compress(is_kept)
        self._tallied = kept_places, counts
        weights: Integers = counts
        if self._weights is not None:
            running = self._weights.take(kept_places).cumsum(dtype=np.int64)
            weights = np.diff(running.take(counts.cumsum() - 1), prepend=0)
        self._lengths = np.maximum(self._lengths - 1, 0)
        suffixes, occurrences = self._nodes.take(places.take(firsts)), int(self._lengths.sum())
        return Counts(
            parents[firsts], words.take(firsts), suffixes, counts, weights, occurrences, dropped
        )

    def relabel(self, nodes: Ids) -> None:
        """Say where the n-grams last tallied stand in their whole order: -1 for any dropped."""
        assert self._tallied
        places, counts = self._tallied
        self._nodes = np.full(len(self._tokens), -1, np.int32)
        self._nodes[places] = np.repeat(nodes, counts)
        self._tallied = None

    def _sorted_by_parent(self) -> tuple[Ids, Ids]:
        """The sort is stable, so within one parent the places are still in order of their word."""
        if self._nodes is not self._tokens:
            is_known = self._nodes >= 0
            is_known[1:] &= is_known[:-1].copy()
            self._places = self._places.compress(is_known.take(self._places))
        parents, order = _sort_stably(self._nodes.take(self._places - 1))
        return parents, self._places.take(order)


def _sort_stably(keys: Ids) -> tuple[Ids, Ids]:
    """The sorted keys, and where each was. Sorting them as pairs is far quicker than `argsort`."""
    pairs = np.empty((len(keys), 2), "<i4")
    pairs[:, 0], pairs[:, 1] = np.arange(len(keys), dtype=np.int32), keys
    pairs.view("<i8").ravel().sort()
    return pairs[:, 1], pairs[:, 0]
