"""The rough search among the writer's own words, which change too often to be indexed."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import LCSseq

_FOUND = 4
_MOST_SCANNED = 2000


def most_like(
    key: str, words: Sequence[str], processor: Callable[[str], str] | None = None
) -> list[int]:
    """The places of the few words that share most of a folded word's letters, in their order."""
    matches = process.extract(
        key,
        words,
        scorer=LCSseq.similarity,
        processor=processor,
        score_cutoff=len(key) // 2 + 1,
        limit=_FOUND,
    )
    return [place for _, _, place in matches]


def most_like_in_sorted(key: str, keys: Sequence[str]) -> list[int]:
    """The same for sorted, folded words. Of very many, only those nearest `key` are scanned."""
    start = max(0, min(bisect_left(keys, key) - _MOST_SCANNED // 2, len(keys) - _MOST_SCANNED))
    return [start + place for place in most_like(key, keys[start : start + _MOST_SCANNED])]
