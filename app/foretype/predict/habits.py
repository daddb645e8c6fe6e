"""What the writer has written before, as a share of the next word's probability."""

from foretype.model.vocabulary import Vocabulary
from foretype.personal.counts import Followers
from foretype.personal.words import PersonalWords
from foretype.predict.distribution import Share, Vector
from foretype.text.case import fold
from foretype.text.tokens import is_word

_USES_TO_LEAD = 3


class Habits:
    def __init__(self, personal: PersonalWords, vocabulary: Vocabulary) -> None:
        self._personal = personal
        self._vocabulary = vocabulary

    def share(self, context: tuple[str, ...], beneath: Vector) -> Share:
        keys = tuple(token.lower() for token in context)
        share = Share()
        for length in range(1, len(keys) + 1):
            followers = self._personal.followers(keys[-length:])
            if not followers.weights:
                break
            kinds = len(followers.weights)
            share.interpolate(
                followers.weights,
                followers.total,
                1 - followers.total / (followers.total + 8 * kinds + 4),
            )
            if length == 3:
                share.first = _habit(followers)
        share.completions = lambda key: {
            word: 1e-3 for word in self._personal.own_words() if fold(word).startswith(key)
        }
        return share


def _habit(followers: Followers) -> str | None:
    habits = [
        word for word, uses in followers.uses.items() if uses >= _USES_TO_LEAD and is_word(word)
    ]
    return max(habits, key=followers.weights.__getitem__, default=None)
