"""Stretches of text that are followed through edits."""

from collections.abc import Iterator


class Ranges:
    """A set of positions, held as a few ranges that neither overlap nor touch."""

    def __init__(self) -> None:
        self._ranges: list[tuple[int, int]] = []

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return iter(self._ranges)

    def covers(self, start: int, end: int) -> bool:
        return any(low <= start and end <= high for low, high in self._ranges)

    def add(self, start: int, end: int) -> None:
        if start >= end:
            return
        apart = []
        for low, high in self._ranges:
            if high < start or low > end:
                apart.append((low, high))
            else:
                start, end = min(start, low), max(end, high)
        self._ranges = sorted([*apart, (start, end)])

    def remove(self, start: int, end: int) -> None:
        self.follow(start, end - start, end - start)

    def follow(self, position: int, removed: int, added: int) -> None:
        """Keep to the same characters through an edit. The added ones are not included."""
        ranges, self._ranges = self._ranges, []
        shift = added - removed
        for low, high in ranges:
            self._append(low, min(high, position))
            self._append(max(low, position + removed) + shift, high + shift)

    def _append(self, start: int, end: int) -> None:
        """Like `add`, for a range that no other follows."""
        if start >= end:
            return
        if self._ranges and self._ranges[-1][1] == start:
            start = self._ranges.pop()[0]
        self._ranges.append((start, end))
