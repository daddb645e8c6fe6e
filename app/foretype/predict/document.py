"""The words of the open document, as evidence for the next one.

Each earlier word votes for itself. Its vote is larger the nearer it is, the rarer it is in the
language, the better it fits here, and the more of the present context it also came after.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from foretype.model.vocabulary import Vocabulary
from foretype.personal.secrets import public_chunks
from foretype.predict.distribution import Vector
from foretype.predict.window import WINDOW_AFTER, WINDOW_BEFORE
from foretype.text.tokens import END, START, Tokenizer, is_word, opens_sentence

LONGEST_MATCH = 3
_LINE_BREAK = "."
"""Stands between lines, since it ends a sentence as they do."""
_CAPACITY = 2 * (WINDOW_BEFORE + WINDOW_AFTER)
_CACHED_LINES = 2048
_RAREST = 1e-7

# Fitted by likelihood on held-out corpus text; see docs/prediction.md.
_NEARNESS_OFFSET, _NEARNESS_POWER = 30.0, 1.0
_FIT_WEIGHT, _FIT_RARITY_POWER = 0.3, 0.8
_PLAIN_WEIGHT, _PLAIN_RARITY_POWER = 0.005, 0.15
_STRANGER_WEIGHT = 0.1
_MATCH_WEIGHTS = (0.02, 0.1, 0.3)
_MATCH_DAMPING = 2.0
_MATCH_RARITY_POWER = 0.25


@dataclass(slots=True)
class Votes:
    """Weights to add to a distribution that sums to one. An id may occur many times."""

    ids: NDArray[np.int32]
    weights: Vector
    strangers: dict[str, float]
    """The votes for words that the model lacks in that form."""


class DocumentWords:
    """The tokens of the text around the caret. Reading a text costs only what has changed in it."""

    def __init__(self, vocabulary: Vocabulary, tokenizer: Tokenizer) -> None:
        self._vocabulary = vocabulary
        self._tokenizer = tokenizer
        self._chunks: list[str] = []
        self._tokens: list[str] = [START]
        self._chunk_starts: list[int] = []
        self._ids = np.full(_CAPACITY, vocabulary.id_of(START), np.int32)
        self._hashes = np.full(_CAPACITY, hash(END), np.int64)
        self._is_stranger = np.zeros(_CAPACITY, np.bool_)
        ages = np.arange(_CAPACITY, 0, -1, dtype=np.float32)
        self._nearness = (ages + _NEARNESS_OFFSET) ** -_NEARNESS_POWER
        self._public = lru_cache(_CACHED_LINES)(self._public_chunks)

    def read(self, before: str, after: str) -> None:
        """Take in the text on both sides of the word being typed."""
        # What follows the caret goes first, so that typing only ever adds to the end.
        lines = [*after.splitlines(), *(before + " ").splitlines()]
        chunks = list(chain.from_iterable(map(self._public, pairwise(["", *lines]))))
        same = min(len(chunks), len(self._chunks))
        if chunks[:same] != self._chunks[:same]:
            same = next(place for place in range(same) if chunks[place] != self._chunks[place])
        if same < len(self._chunks):
            del self._tokens[self._chunk_starts[same] :], self._chunk_starts[same:]
        for chunk in chunks[same:]:
            self._chunk_starts.append(len(self._tokens))
            for token in self._tokenizer.chunk_tokens(chunk):
                self._append(token)
        self._chunks = chunks

    def votes(self, probabilities: Vector) -> Votes:
        """The document's votes, given how likely each word is without them."""
        count = len(self._tokens)
        ids, nearness = self._ids[:count], self._nearness[-count:]
        strangers = np.flatnonzero(self._is_stranger[:count])
        frequencies = self._vocabulary.frequencies[ids] + np.float32(_RAREST)
        weights = _FIT_WEIGHT * probabilities[ids] * frequencies**-_FIT_RARITY_POWER
        weights += _PLAIN_WEIGHT * frequencies**-_PLAIN_RARITY_POWER
        weights[strangers] += _STRANGER_WEIGHT
        weights *= nearness
        cue = _RAREST if self._is_stranger[count - 1] else float(frequencies[-1])
        for weight, places in zip(_MATCH_WEIGHTS, self._matches(()), strict=False):
            weights[places] += weight * cue**-_MATCH_RARITY_POWER / (len(places) + _MATCH_DAMPING)
        by_word: dict[str, float] = {}
        for place, weight in zip(strangers.tolist(), weights[strangers].tolist(), strict=True):
            by_word[self._tokens[place]] = by_word.get(self._tokens[place], 0.0) + weight
        weights[strangers] = 0
        return Votes(ids, weights, by_word)

    def followers(self, ahead: tuple[str, ...]) -> list[list[str]]:
        """What came after the last one, two and three tokens before, were `ahead` written next."""
        return [[self._tokens[place] for place in found.tolist()] for found in self._matches(ahead)]

    def uses(self, word_id: int) -> int:
        return int(np.count_nonzero(self._ids[: len(self._tokens)] == word_id))

    def forget(self) -> None:
        """Drop all that is remembered of earlier texts."""
        self._public.cache_clear()
        self.read("", "")

    def _matches(self, ahead: tuple[str, ...]) -> list[NDArray[np.intp]]:
        """The places that follow the same last token, the same last two, and so on."""
        count = len(self._tokens)
        hashes = self._hashes[:count]
        context = [*hashes[-LONGEST_MATCH:].tolist(), *(hash(token.lower()) for token in ahead)]
        places = np.flatnonzero(hashes[:-1] == context[-1]) + 1
        found = []
        for length in range(1, min(LONGEST_MATCH, len(context)) + 1):
            if length > 1:
                places = places[places >= length]
                places = places[hashes[places - length] == context[-length]]
            if not len(places):
                break
            found.append(places)
            if context[-length] == hash(END):
                break
        return found

    def _append(self, token: str) -> None:
        place = len(self._tokens)
        if token == END and self._tokens[-1] in (START, END):
            return
        context = [START if earlier == END else earlier for earlier in self._tokens[-2:]]
        word_id = self._vocabulary.id_of(token)
        if word_id is not None and token[1:] == token[1:].lower() and opens_sentence(context):
            word_id = self._vocabulary.id_of(token.lower())
            token = self._vocabulary.words[word_id]
        is_known = word_id is not None and self._vocabulary.words[word_id] == token
        self._tokens.append(token)
        self._ids[place] = self._vocabulary.unknown if word_id is None else word_id
        self._hashes[place] = hash(token.lower())
        self._is_stranger[place] = not is_known and is_word(token)

    def _public_chunks(self, lines: tuple[str, str]) -> list[str]:
        previous, line = lines
        knows = self._vocabulary.id_of
        return [_LINE_BREAK, *public_chunks(line, previous, lambda word: knows(word) is not None)]
