"""What the writer has written before, as evidence for the next word.

Each word has a score from its use anywhere (see usage.py), and one more for each length of the
present context that it has followed. They are added to the distribution beneath.
"""

from collections.abc import Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from foretype.model.vocabulary import Vocabulary
from foretype.personal.counts import CONTEXT_LENGTH, MOST_FOLLOWERS, Followers
from foretype.personal.records import Snapshot
from foretype.personal.words import PersonalWords
from foretype.predict.distribution import Share, Vector
from foretype.predict.usage import WordUsage
from foretype.text.tokens import START, is_word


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
_MOST_FOR_ONE_USE = 0.6
"""In a common context, as a part of the favourite's probability."""
_NEGLIGIBLE = 0.02


class Habits:
    def __init__(self, personal: PersonalWords, vocabulary: Vocabulary) -> None:
        self._personal = personal
        self._vocabulary = vocabulary
        personal.watch(self._read)

    def share(self, context: tuple[str, ...], beneath: Vector) -> Share:
        """The writer's say on the word after the last tokens of a sentence."""
        usage = self._usage
        usage.catch_up()
        if not usage.ids:
            return Share()
        vector = usage.scores(beneath)
        share = Share(vector=vector, completions=cache(partial(usage.completions, beneath)))
        levels = self._followers(context)
        if len(levels) == CONTEXT_LENGTH:
            share.first = self._strongest_habit(levels[-1])

        once, repeated = _scores(levels, usage)
        if once and max(once.values()) > _NEGLIGIBLE:
            favourite = beneath.item(beneath.argmax())
            if favourite > _CLEAR_FAVOURITE or self._is_common(context):
                most = _MOST_FOR_ONE_USE * favourite
                once = {word: min(score, most) for word, score in once.items()}
        for word, score in chain(once.items(), repeated.items()):
            if (word_id := usage.ids.get(word, len(vector))) < len(vector):
                vector[word_id] += score
            else:
                share.words[word] = share.words.get(word, 0.0) + score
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


def _scores(
    levels: Sequence[Followers], usage: WordUsage
) -> tuple[dict[str, float], dict[str, float]]:
    """Each follower's scores from the contexts that it followed once, and from the others."""
    once: dict[str, float] = {}
    repeated: dict[str, float] = {}
    moments = chain.from_iterable(followers.last_used.values() for followers in levels)
    recencies = iter(np.power(usage.recencies(moments), _RECENCY_POWER).tolist())
    for followers, (factor, portion, doubt, rivals) in zip(levels, _LEVELS, strict=False):
        scale = factor * usage.size**_PROFILE_SIZE_POWER * followers.total**-portion
        scale *= min(len(followers.weights) or 1, MOST_FOLLOWERS) ** rivals
        for (word, weight), recency in zip(followers.weights.items(), recencies, strict=False):
            scores = once if weight < 1.5 else repeated
            score = scale * recency * weight**portion * (weight / (weight + 1)) ** doubt
            scores[word] = scores.get(word, 0.0) + score
    return once, repeated
