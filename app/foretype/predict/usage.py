"""How much the writer's use of each word speaks for it, whatever the context.

A word counts for more the more it was used, the rarer it is in the language, and the more recently
it was used. Recency is the number of different words used since, so it survives a restart.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from itertools import repeat
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from foretype.model.vocabulary import Vocabulary
from foretype.personal.records import Snapshot
from foretype.predict.distribution import Vector
from foretype.text.case import fold


_Number = TypeVar("_Number", bound=np.number)


class _Powers(NamedTuple):
    factor: float
    uses: float
    frequency: float
    recency: float
    profile_size: float


# Fitted on writers that the model had not seen; see docs/learning.md.
_BOOST = _Powers(0.83, uses=0.48, frequency=-0.82, recency=-0.58, profile_size=-0.37)
"""Times a word's probability in context, so that the writer's words rise where they fit."""
_BONUS = _Powers(0.0012, uses=0.42, frequency=-0.5, recency=-1.41, profile_size=0)
"""Whatever the context."""
_RECENCY_OFFSET, _SIZE_OFFSET = 50, 500
_RAREST, _FREQUENCY_OF_OWN_WORDS = 1e-7, 3e-7

_COMPLETIONS = 10
_MANY = 300
"""Beyond so many new words, going through a whole list beats searching it for each."""


class _Term:
    """One product of powers for each id, kept so that a change of recency is quick to apply."""

    def __init__(self, powers: _Powers, size: int) -> None:
        self.values = np.zeros(size, np.float32)
        self._powers = powers
        self._timeless = np.zeros(size, np.float32)
        self._by_recency = np.zeros(0, np.float32)

    def set(self, ids: NDArray[np.intp], uses: Vector, frequencies: Vector) -> None:
        powers = self._powers
        self._timeless[ids] = powers.factor * uses**powers.uses * frequencies**powers.frequency

    def resize(self, size: int) -> None:
        self.values, self._timeless = _grown(self.values, size), _grown(self._timeless, size)

    def refresh(self, oldest_first: NDArray[np.intp], profile_size: float) -> None:
        count = len(oldest_first)
        if count > len(self._by_recency):
            ranks = np.arange(2 * count, 0, -1, dtype=np.float32)
            self._by_recency = (ranks + _RECENCY_OFFSET) ** self._powers.recency
        values = self._timeless[oldest_first] * profile_size**self._powers.profile_size
        self.values[oldest_first] = values * self._by_recency[-count:]


class WordUsage:
    """The model's words keep their ids. Strangers, which it lacks in that form, come after."""

    def __init__(self, snapshot: Snapshot, vocabulary: Vocabulary) -> None:
        self.ids: dict[str, int] = {}
        """By the token as it is stored."""
        self.size = float(_SIZE_OFFSET)
        """About how many words the profile has learned."""
        self._snapshot, self._vocabulary = snapshot, vocabulary
        self._known = len(vocabulary)
        self._boost, self._bonus = _Term(_BOOST, self._known), _Term(_BONUS, self._known)
        self._last_used = np.zeros(self._known, np.int64)
        self._oldest_first = np.zeros(0, np.intp)
        self._moments = np.zeros(0, np.int64)
        self._strangers: list[str] = []
        self._twins = np.zeros(0, np.intp)
        """For each stranger, the id of the same word in another case, or else that of UNKNOWN."""
        self._keys: list[str] = []
        self._by_key = np.zeros(0, np.intp)
        """The strangers' numbers, in the order of their folded forms, which are the `_keys`."""
        self._touches_read = len(snapshot.touched)
        self._update(list(snapshot.words.uses))

    def catch_up(self) -> None:
        """Take in what has been learned or forgotten since the last call."""
        if touched := self._snapshot.touched[self._touches_read :]:
            self._touches_read += len(touched)
            self._update(list(dict.fromkeys(touched)))

    def scores(self, beneath: Vector) -> Vector:
        """What to add to each of the model's words."""
        scores = beneath * self._boost.values[: self._known]
        scores += self._bonus.values[: self._known]
        return scores

    def completions(self, beneath: Vector, key: str) -> dict[str, float]:
        """What to add to the likeliest strangers that start with a folded prefix."""
        start = bisect_left(self._keys, key)
        stop = bisect_left(self._keys, key + "\U0010ffff", start)
        if start == stop:
            return {}
        numbers = self._by_key[start:stop]
        scores = beneath[self._twins[numbers]] * self._boost.values[self._known :][numbers]
        scores += self._bonus.values[self._known :][numbers]
        if stop - start > _COMPLETIONS:
            best = scores.argpartition(-_COMPLETIONS)[-_COMPLETIONS:]
            numbers, scores = numbers[best], scores[best]
        return {
            word: score
            for number, score in zip(numbers.tolist(), scores.tolist(), strict=True)
            if score and (word := self._snapshot.spelling(self._strangers[number]))
        }

    def recencies(self, moments: Iterable[int]) -> NDArray[np.intp]:
        """For each moment, how many different words have been used since, plus an offset."""
        places = self._moments.searchsorted(np.fromiter(moments, np.int64))
        return len(self._moments) + _RECENCY_OFFSET - places

    def _update(self, tokens: list[str]) -> None:
        if not tokens:
            return
        snapshot, count = self._snapshot, len(tokens)
        self._give_ids([token for token in tokens if token not in self.ids])
        ids = np.fromiter(map(self.ids.__getitem__, tokens), np.intp, count)
        uses = np.fromiter(map(snapshot.words.weights.get, tokens, repeat(0)), np.float32, count)
        self._last_used[ids] = list(map(snapshot.words.last_used.get, tokens, repeat(0)))

        strangers = np.flatnonzero(ids >= self._known)
        uses[[at for at in strangers.tolist() if not snapshot.spelling(tokens[at])]] = 0
        model_ids = ids.copy()
        model_ids[strangers] = self._twins[ids[strangers] - self._known]
        is_own = model_ids == self._vocabulary.unknown
        frequencies = self._vocabulary.frequencies[model_ids] + np.float32(_RAREST)
        frequencies[is_own] = _FREQUENCY_OF_OWN_WORDS
        self._boost.set(ids, uses * ~is_own, frequencies)
        self._bonus.set(ids, uses, frequencies)

        moments = self._last_used[self._oldest_first]
        order = moments.argsort(kind="stable")
        self._oldest_first, self._moments = self._oldest_first[order], moments[order]
        self.size = snapshot.words.total + _SIZE_OFFSET
        for term in (self._boost, self._bonus):
            term.refresh(self._oldest_first, self.size)

    def _give_ids(self, tokens: list[str]) -> None:
        if not tokens:
            return
        own, words = self._snapshot.own, self._vocabulary.words
        twins = self._model_ids([token for token in tokens if token not in own])
        strangers = [
            token for token in tokens if token not in twins or words[twins[token]] != token
        ]
        first = len(self._strangers)
        self.ids |= twins
        self.ids.update(zip(strangers, range(self._known + first, 2**31), strict=False))
        new_ids = np.fromiter(map(self.ids.__getitem__, tokens), np.intp)
        self._oldest_first = np.concatenate([self._oldest_first, new_ids])
        if not strangers:
            return
        self._strangers += strangers
        new_twins = list(map(twins.get, strangers, repeat(self._vocabulary.unknown)))
        self._twins = np.append(self._twins, new_twins)
        self._index(list(map(fold, strangers)), first)
        if self._known + len(self._strangers) > len(self._last_used):
            size = self._known + 2 * len(self._strangers) + _MANY
            self._last_used = _grown(self._last_used, size)
            self._boost.resize(size)
            self._bonus.resize(size)

    def _model_ids(self, tokens: Collection[str]) -> dict[str, int]:
        """The id of each token that the model has in any case."""
        listed: dict[str, int] = {}
        if len(tokens) > _MANY:
            wanted = {*tokens, *map(str.lower, tokens)}
            listed = {word: at for at, word in enumerate(self._vocabulary.words) if word in wanted}
        found = (
            listed.get(token) or listed.get(token.lower()) or self._vocabulary.id_of(token)
            for token in tokens
        )
        return {token: at for token, at in zip(tokens, found, strict=True) if at is not None}

    def _index(self, keys: list[str], first: int) -> None:
        order = sorted(range(len(keys)), key=keys.__getitem__)
        places = [bisect_left(self._keys, keys[at]) for at in order]
        self._by_key = np.insert(self._by_key, places, np.add(order, first))
        for shift, (place, at) in enumerate(zip(places, order, strict=True)):
            self._keys.insert(place + shift, keys[at])


def _grown(array: NDArray[_Number], size: int) -> NDArray[_Number]:
    return np.pad(array, (0, size - len(array)))
