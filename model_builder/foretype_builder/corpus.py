"""The tokenised corpus, kept on disk between the passes over it."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from foretype.errors import ForetypeError
from foretype.text.tokens import OPEN_QUOTE, Tokenizer
from foretype_builder.arrays import Ids, Integers
from foretype_builder.progress import progress
from foretype_builder.reading import find_files, read_lines
from foretype_builder.recipe import Recipe
from foretype_builder.tokenising import START_ID, TokenTable, as_sentences

FULL_WEIGHT = 1000
"""Weights are whole thousandths of the largest, so that their sums are exact in any order."""


class Corpus:
    """Every token is a form, as it was written. Form `f` is stored as `2f`, or as `2f + 1` where it
    opens a sentence, since a capital there says nothing about the word."""

    def __init__(self, recipe: Recipe, folder: Path) -> None:
        self.skipped: Counter[str] = Counter()
        self.lines = 0
        self.size = 0
        self._table = TokenTable(Tokenizer(recipe.language))
        self._blocks: list[tuple[Path, int]] = []
        self._folder = folder
        self._counts = np.zeros(0, np.int64)
        self.source_counts = np.zeros(0, np.int64)
        """In how many of the files each form occurs."""

        files = find_files(recipe)
        heaviest = max(source.weight for source in recipe.sources)
        with progress("Reading", sum(file.size for file in files), unit="B") as bar:
            for file in files:
                weight = max(1, round(FULL_WEIGHT * file.source.weight / heaviest))
                before = self.counts.sum(axis=1)
                for lines in read_lines(file, recipe, self.skipped, bar.update):
                    self.lines += len(lines)
                    self._add(as_sentences(self._table.encode(lines)), weight)
                growth = _padded_sum(self.counts.sum(axis=1), -before)
                self.source_counts = _padded_sum(growth > 0, self.source_counts)
        self.forms = self._table.tokens
        if not any(form[0].isalpha() for form in self.forms):
            raise ForetypeError(
                "There are no words to build a model from: the input is empty, or sampling and "
                "filters left nothing of it."
            )

    @property
    def counts(self) -> Integers:
        """For each form, how often it is inside a sentence and how often it opens one."""
        return self._counts.reshape(-1, 2)

    def blocks(self, ids: Ids) -> Iterator[tuple[Ids, int]]:
        """Whole sentences, and their weight. `ids` is shaped as `counts`, and gives the tokens."""
        for path, weight in self._blocks:
            yield ids.ravel().take(np.load(path)), weight

    def _add(self, tokens: Ids, weight: int) -> None:
        stored = tokens * 2
        stored[self._openings(tokens)] += 1
        counts = np.bincount(stored, minlength=2 * len(self._table))
        self._counts = _padded_sum(counts, self._counts)
        self.size += len(tokens)
        path = self._folder / f"tokens-{len(self._blocks)}.npy"
        np.save(path, stored)
        self._blocks.append((path, weight))

    def _openings(self, tokens: Ids) -> Integers:
        """The places where `opens_sentence` holds."""
        quote, bracket, comma, colon = map(self._table.find, (OPEN_QUOTE, "(", ",", ":"))
        firsts = np.flatnonzero(tokens == START_ID) + 1
        quotes = np.flatnonzero(tokens == quote)
        quotes = quotes[np.isin(tokens[quotes - 1], (START_ID, comma, colon))]
        return np.concatenate([firsts, quotes + 1, firsts[tokens[firsts] == bracket] + 1])


def _padded_sum(longer: np.typing.ArrayLike, shorter: Integers) -> np.typing.NDArray[np.int64]:
    total = np.array(longer, np.int64)
    total[: len(shorter)] += shorter
    return total
