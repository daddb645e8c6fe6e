"""Carrying a likely word on into a phrase, for as long as the whole stays likely."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from foretype.model.reader import Model
from foretype.personal.words import PersonalWords
from foretype.predict.document import LONGEST_MATCH, DocumentWords
from foretype.predict.rescoring import Continuation
from foretype.predict.variety import Variety
from foretype.predict.word_filter import WordFilter
from foretype.text.tokens import END, is_word

LIKELY_ENOUGH = 0.45
"""The least probability, of all its words together, at which a phrase is offered."""

_USUAL, _CACHED_WORDS = 0.25, 4096
_LONGEST_PHRASE = 16
_JOINS = {",": ", ", "-": "-"}
_SHORTEST_MATCH = 2
# Pitman-Yor: each follower gives up a discount, which goes with the strength to shorter contexts.
_DISCOUNT, _STRENGTH = 0.6, 0.5

Step = tuple[str, float]
"""The text that adds one more word, and the probability of all the steps up to and with it."""


class Phrases:
    def __init__(
        self,
        model: Model,
        personal: PersonalWords,
        document: DocumentWords,
        word_filter: WordFilter,
        variety: Variety,
    ) -> None:
        self._model = model
        self._personal = personal
        self._document = document
        self._filter = word_filter
        self._variety = variety
        self._is_sticky = lru_cache(_CACHED_WORDS)(self._has_usual_follower)

    def steps(
        self,
        context: tuple[str, ...],
        word: str,
        is_expected: bool,
        foreseen: Continuation | None = None,
    ) -> list[Step]:
        """What likely follows if `word` is written at the end of the document.

        `foreseen` is the neural model's view, which stands in for the corpus's where it applies.
        """
        steps: list[Step] = []
        ahead: tuple[str, ...] = (word,)
        # Most words start no phrase, and this tells so in a fraction of the time.
        if not is_expected and not foreseen and not self._is_sticky(word):
            return steps
        join, chance = " ", 1.0
        while len(ahead) < _LONGEST_PHRASE:
            if foreseen is None:
                favourite = self._model.likeliest(context + ahead)
            else:
                favourite, *foreseen = foreseen or [(END, 0.0)]
            token, probability = self._next(context, ahead, *favourite)
            if token != self._variety.spell(favourite[0]):
                foreseen = None
            chance *= probability
            if chance < LIKELY_ENOUGH:
                break
            if token in _JOINS and join == " ":
                join = _JOINS[token]
            elif self._filter.allows(token):
                steps.append((join + token, chance))
                join = " "
            else:
                break
            ahead += (token,)
        return steps

    def _has_usual_follower(self, word: str) -> bool:
        token, probability = self._model.likeliest((word,))
        return probability >= _USUAL and is_word(token)

    def _next(
        self, context: tuple[str, ...], ahead: tuple[str, ...], favourite: str, probability: float
    ) -> tuple[str, float]:
        """The likeliest token, once the writer's own habits are put on top of a favourite."""
        whole = context + ahead
        chances = {self._variety.spell(favourite): probability}
        habits = self._habits(whole, ahead)
        for uses in habits:
            token = max(uses, key=uses.__getitem__)
            if token not in chances:
                chances[token] = self._model.probability(whole, token)
        for uses in habits:
            total, passed_down = sum(uses.values()) + _STRENGTH, _STRENGTH + _DISCOUNT * len(uses)
            for token, chance in chances.items():
                own = max(0.0, uses.get(token, 0) - _DISCOUNT)
                chances[token] = (own + passed_down * chance) / total
        return max(chances.items(), key=lambda item: item[1])

    def _habits(self, whole: tuple[str, ...], ahead: tuple[str, ...]) -> list[Mapping[str, int]]:
        """How often each token has followed the last two tokens, and the last three."""
        in_document = self._document.followers(ahead)
        found: list[Mapping[str, int]] = []
        for length in range(_SHORTEST_MATCH, min(LONGEST_MATCH, len(whole)) + 1):
            learned = self._personal.followers(tuple(map(str.lower, whole[-length:]))).uses
            here = Counter(in_document[length - 1]) if length <= len(in_document) else {}
            # Typed text is in both, so adding them would count it twice.
            if uses := max(learned, here, key=lambda counts: sum(counts.values())):
                found.append(uses)
        return found
