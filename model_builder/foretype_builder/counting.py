"""Counts of the n-grams that reach a minimum, an order at a time.

An n-gram can reach the minimum only if both of its (n-1)-grams did, so each order looks at fewer
places in the text than the last.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from foretype_builder.arrays import Floats, Ids, Integers, sums

DISCOUNTED_COUNTS = 4
"""Kneser-Ney's discounts are estimated from how many n-grams have each count up to this."""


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
    """The counts with each occurrence at its source's weight."""
    occurrences: int = 0
    """The sum of the counts of the whole order, with those that fell short of the minimum."""
    dropped: tuple[int, ...] = ()
    """How many n-grams that were tallied fell short with a count of 0, 1, 2 and so on."""

    def __len__(self) -> int:
        return len(self.words)


class Batch:
    """Whole sentences that fit in memory, and the n-gram that ends at each of their tokens."""

    def __init__(self, blocks: Iterable[tuple[Ids, int]], start: int, *, weighted: bool) -> None:
        arrays, weights = zip(*blocks, strict=True)
        self._tokens = np.concatenate(arrays)
        lengths = [len(array) for array in arrays]
        self._weights = np.repeat(np.array(weights, np.uint16), lengths) if weighted else None
        self._nodes = self._tokens
        self._lengths = np.diff(np.flatnonzero(self._tokens == start), append=len(self._tokens))
        self._places = np.flatnonzero(self._tokens != start).astype(np.int32)
        self._places = _sort_by(self._tokens[self._places], self._places)[1]
        """Where an n-gram of the next order may end, sorted by the word there."""

    def unigrams(self, size: int) -> Counts:
        counts = np.bincount(self._tokens, minlength=size)
        weights = counts if self._weights is None else sums(self._tokens, self._weights, size)
        nowhere = np.zeros(size, np.int32)
        return Counts(
            nowhere, np.arange(size, dtype=np.int32), nowhere, counts, weights, len(self._tokens)
        )

    def tally(self, min_count: int) -> Counts:
        """The n-grams of the next order. `relabel` must follow, before the order after."""
        parents = self._nodes.take(self._places - 1)
        is_open = parents >= 0
        self._places = self._places[is_open]
        # The sort is stable, so within one parent the places are still in order of their word.
        parents, places = _sort_by(parents[is_open], self._places)
        words = self._tokens.take(places)
        is_first = np.ones(len(places), bool)
        is_first[1:] = (parents[1:] != parents[:-1]) | (words[1:] != words[:-1])
        firsts = np.flatnonzero(is_first)
        counts = np.diff(firsts, append=len(places)).astype(np.int32)
        is_kept = counts >= min_count
        short = range(min(min_count, DISCOUNTED_COUNTS + 1))
        dropped = tuple(int(np.count_nonzero(counts == each)) for each in short)
        self._lengths = np.maximum(self._lengths - 1, 0)
        self._sorted_places = places[np.repeat(is_kept, counts)]
        kept = np.flatnonzero(is_kept)
        firsts, self._counts = firsts.take(kept), counts.take(kept)
        weights: Integers = self._counts
        if self._weights is not None and len(kept):
            starts = self._counts.cumsum() - self._counts
            weights = np.add.reduceat(self._weights[self._sorted_places], starts, dtype=np.int64)
        suffixes = self._nodes.take(places.take(firsts))
        total = int(self._lengths.sum())
        return Counts(
            parents[firsts], words[firsts], suffixes, self._counts, weights, total, dropped
        )

    def relabel(self, nodes: Ids) -> None:
        """Take the places that the tallied n-grams have in their order: -1 for any dropped."""
        self._nodes = np.full(len(self._tokens), -1, np.int32)
        self._nodes[self._sorted_places] = np.repeat(nodes, self._counts)
        self._places = self._places[self._nodes.take(self._places) >= 0]
        del self._sorted_places, self._counts


def count_ngrams(batch: Batch, size: int, min_counts: Sequence[int]) -> list[Counts]:
    """Unigrams, then an order for each minimum count. `size` is that of the vocabulary."""
    orders = [batch.unigrams(size)]
    for min_count in min_counts:
        if len(orders) > 1:
            batch.relabel(np.arange(len(orders[-1]), dtype=np.int32))
        orders.append(batch.tally(min_count))
    return orders


def _sort_by(keys: Ids, values: Ids) -> tuple[Ids, Ids]:
    """Both arrays in the stable order of the keys. Sorting packed pairs beats `argsort` by far."""
    pairs = np.empty((len(keys), 2), "<i4")
    pairs[:, 0], pairs[:, 1] = np.arange(len(keys), dtype=np.int32), keys
    pairs.view("<i8").ravel().sort()
    return pairs[:, 1], values.take(pairs[:, 0])
