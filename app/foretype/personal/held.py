"""Words that must stay off the disk until their second use, and the n-grams that name them."""

from collections.abc import Iterator
from itertools import islice

from foretype.personal.counts import NGram, Tally, tokens_of

MOST_HELD_WORDS = 20_000


class HeldWords:
    def __init__(self) -> None:
        self.counts = Tally()
        self.ngrams: dict[str, dict[NGram, None]] = {}
        """The n-grams that name each held word, by key, oldest word first."""

    def __contains__(self, key: str) -> bool:
        return key in self.ngrams

    def hold(self, key: str) -> None:
        self.ngrams.setdefault(key, {})

    def count(self, ngram: NGram, keys: set[str], uses: int, moment: int) -> None:
        """Count an n-gram that names these held words."""
        context, _, token = ngram.partition("\t")
        if uses + self.counts.uses(context, token) >= 0:
            self.counts.add(context, token, uses, moment)
            for key in keys:
                self.ngrams[key][ngram] = None

    def release(self, key: str) -> Iterator[tuple[str, str, int, int]]:
        """Stop holding a word, and give up the counts that name no other held one."""
        for ngram in self.ngrams.pop(key):
            if self.ngrams.keys().isdisjoint(tokens_of(ngram)):
                context, _, token = ngram.partition("\t")
                yield (context, token, *self.counts.pop(context, token))

    def drop(self, key: str) -> None:
        for ngram in self.ngrams.pop(key, ()):
            context, _, token = ngram.partition("\t")
            self.counts.pop(context, token)

    def overflow(self) -> list[str]:
        """The oldest words, where there are too many."""
        return list(islice(self.ngrams, max(len(self.ngrams) - MOST_HELD_WORDS, 0)))
