"""What the writer has written before, as evidence for the next word.

Each word has a score from its use anywhere (see usage.py), and one more for each length of the
present context that it has followed. They are added to the distribution beneath.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np

from foretype.model.vocabulary import Vocabulary
from foretype.personal.counts import CONTEXT_LENGTH, MOST_FOLLOWERS, Followers
from foretype.personal.records import Snapshot
from foretype.personal.words import PersonalWords
from foretype.predict.distribution import Share, Vector
from foretype.predict.usage import WordUsage
from foretype.text.tokens import START, is_word

_Value = TypeVar("_Value")


class _Level(NamedTuple):
    """A factor, and the powers of three things about a word that has followed a context."""

    factor: float
    portion: float
    """Its part of all the uses there."""
    doubt: float
    """uses / (uses + 1), which tells a habit from a chance."""
    rivals: float
    """How many different words have come there."""


# For contexts of one, two and three tokens. Fitted with usage.py's; see docs/learning.md.
_LEVELS = (
    _Level(1.0, 0.62, 2.3, -0.33),
    _Level(3.7, 0.38, 4.1, -0.79),
    _Level(18, 0.14, 5.3, -1.1),
)
_RECENCY_POWER, _PROFILE_SIZE_POWER = -0.6, 0.34

_USES_TO_LEAD, _WEIGHT_TO_LEAD = 3, 1.0
_COMMON_FREQUENCY, _CLEAR_FAVOURITE = 5e-5, 0.3
_MOST_FOR_ONE_USE = 0.25
"""What each level may give in a common context, as a part of the favourite's probability."""
_NEGLIGIBLE = 0.01


class Habits:
    def __init__(self, personal: PersonalWords, vocabulary: Vocabulary) -> None:
        self._personal = personal
        self._vocabulary = vocabulary
        personal.watch(self._read)

    def share(self, context: tuple[str, ...], beneath: Vector) -> Share:
        """The writer's say on the word after the last tokens of a sentence."""
        usage = self._usage
        usage.catch_up()
        if usage.is_empty:
            return Share()
        vector = usage.scores(beneath)
        share = Share(vector=vector, completions=cache(partial(usage.completions, beneath)))
        levels = self._followers(context)
        if len(levels) == CONTEXT_LENGTH:
            share.first = self._strongest_habit(levels[-1])

        words = [word for followers in levels for word in followers.weights]
        if not words:
            return share

        weights = np.fromiter(_joined(each.weights for each in levels), np.float32, len(words))
        scores = _scores(levels, weights, usage)
        is_single = weights < 1.5
        if (scores * is_single).max() > _NEGLIGIBLE:
            favourite = beneath.item(beneath.argmax())
            if favourite > _CLEAR_FAVOURITE or self._is_common(context):
                np.minimum(scores, _MOST_FOR_ONE_USE * favourite, out=scores, where=is_single)

        ids = usage.model_ids(words)
        is_known = ids >= 0
        np.add.at(vector, ids[is_known], scores[is_known])
        for at in (~is_known).nonzero()[0].tolist():
            share.words[words[at]] = share.words.get(words[at], 0.0) + scores.item(at)
        return share

    def _read(self, snapshot: Snapshot) -> None:
        """On the thread that read the snapshot, which spares a keystroke the work."""
        self._usage = WordUsage(snapshot, self._vocabulary)

    def _followers(self, context: tuple[str, ...]) -> list[Followers]:
        """After the last token, the last two and so on, as far as the writer has used them."""
        keys = tuple(token.lower() for token in context[-CONTEXT_LENGTH:])
        levels = []
        for length in range(1, len(keys) + 1):
            followers = self._personal.followers(keys[-length:])
            if not followers.total:
                break
            levels.append(followers)
        return levels

    def _strongest_habit(self, followers: Followers) -> str | None:
        habits = [
            (round(weight, 1), followers.last_used[word], word)
            for word, weight in followers.weights.items()
            if followers.uses[word] >= _USES_TO_LEAD
            and weight >= _WEIGHT_TO_LEAD
            and is_word(word)
            and not self._personal.is_blocked(word)
        ]
        return max(habits)[-1] if habits else None

    def _is_common(self, context: tuple[str, ...]) -> bool:
        ids = (self._vocabulary.id_of(token) for token in context if token != START)
        frequencies = self._vocabulary.frequencies
        return all(at is not None and frequencies.item(at) > _COMMON_FREQUENCY for at in ids)


def _scores(levels: Sequence[Followers], weights: Vector, usage: WordUsage) -> Vector:
    """A score for each follower of each level, given all their weights."""
    sizes = [len(followers.weights) for followers in levels]
    terms = [
        (
            level.factor
            * usage.size**_PROFILE_SIZE_POWER
            * followers.total**-level.portion
            * min(size or 1, MOST_FOLLOWERS) ** level.rivals,
            level.portion + level.doubt,
            -level.doubt,
        )
        for level, followers, size in zip(_LEVELS, levels, sizes, strict=False)
    ]
    scale, of_weight, of_weight_plus_one = np.array(terms, np.float32).T.repeat(sizes, axis=1)
    moments = np.fromiter(_joined(each.last_used for each in levels), np.int64, len(weights))
    scores: Vector = scale * weights**of_weight * (weights + 1) ** of_weight_plus_one
    scores *= usage.recencies(moments) ** _RECENCY_POWER
    return scores


def _joined(tables: Iterable[Mapping[str, _Value]]) -> Iterator[_Value]:
    return chain.from_iterable(table.values() for table in tables)
