"""Dropping the n-grams that add least, until the model fits its size budget."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from foretype.model.format import CONTEXT_BYTES, ENTRY_BYTES
from foretype_builder.arrays import Floats, Mask, run_starts, sums
from foretype_builder.counting import Counts
from foretype_builder.smoothing import Level


class Pruner:
    """Ranks n-grams by the log-probability that the text loses if they back off instead (Seymore
    and Rosenfeld, 1996)."""

    def __init__(
        self, orders: Sequence[Counts], levels: Sequence[Level], *, normalise: bool
    ) -> None:
        self._suffixes = [order.suffixes for order in orders]
        self._levels = levels
        self._normalise = normalise
        self._gains: list[Floats] = [np.full(len(orders[0]), np.inf, np.float32)]
        for below, order, lower, level in zip(orders, orders[1:], levels, levels[1:], strict=False):
            backed_off = level.backoffs[level.parents] * lower.probabilities[order.suffixes]
            uses = below.weights[level.parents] * level.probabilities
            gains = uses * abs(np.log(level.probabilities / backed_off))
            self._gains.append(gains.astype(np.float32))
        # An n-gram needs both of its shorter parts, so they are worth at least as much as it is.
        for place in range(len(orders) - 1, 1, -1):
            for parts in (orders[place].parents, orders[place].suffixes):
                np.maximum.at(self._gains[place - 1], parts, self._gains[place])
        # A context costs its bytes once its best child is kept.
        context_gains = [
            np.maximum.reduceat(gains, run_starts(level.parents))
            for level, gains in zip(levels[1:], self._gains[1:], strict=True)
            if len(gains)
        ]
        self._sorted_entries = np.sort(np.concatenate(self._gains[1:]))
        self._sorted_contexts = np.sort(np.concatenate([np.empty(0, np.float32), *context_gains]))

    def prune(self, budget: int) -> list[Level]:
        """The levels, with as many n-grams as fit in `budget` bytes of pages."""
        threshold = self._threshold(budget)
        kept: list[Mask] = [gains > threshold for gains in self._gains]
        pruned = [self._levels[0]]
        for place, level in enumerate(self._levels[1:], 1):
            ours, contexts = np.flatnonzero(kept[place]), kept[place - 1]
            parents = (contexts.cumsum(dtype=np.int32) - 1)[level.parents[ours]]
            probabilities, backoffs = level.probabilities[ours], level.backoffs[contexts]
            if self._normalise:
                lower = self._levels[place - 1].probabilities[self._suffixes[place][ours]]
                left = (1 - sums(parents, each, len(backoffs)) for each in (probabilities, lower))
                backoffs = np.divide(*(np.maximum(each, 1e-12) for each in left))
            backoffs[np.bincount(parents, minlength=len(backoffs)) == 0] = 1
            pruned.append(Level(parents, level.words[ours], probabilities, backoffs))
        return pruned

    def _threshold(self, budget: int) -> float:
        entries, contexts = self._sorted_entries, self._sorted_contexts

        def fits(place: int) -> bool:
            above = (
                len(each) - each.searchsorted(entries[place], "right")
                for each in (entries, contexts)
            )
            return bool(np.dot(list(above), (ENTRY_BYTES, CONTEXT_BYTES)) <= budget)

        if len(entries) * ENTRY_BYTES + len(contexts) * CONTEXT_BYTES <= budget or not len(entries):
            return -1.0
        return float(entries[bisect_left(range(len(entries) - 1), True, key=fits)])
