"""What the model and the speller know about single words, for the rules of learning."""

from foretype.model.vocabulary import Vocabulary
from foretype.predict.spelling.speller import Speller

_FAR_COMMONER = 10
_MOST_FORMS = 4


class Lexicon:
    def __init__(self, vocabulary: Vocabulary, speller: Speller) -> None:
        self._vocabulary = vocabulary
        self._speller = speller

    def usual_form(self, word: str) -> str | None:
        """The word as the model has it, which may be in another case. None if it lacks it."""
        word_id = self._vocabulary.id_of(word)
        if word_id is None or self._with_apostrophe(word):
            return None
        return self._vocabulary.words[word_id]

    def likely_meant(self, word: str) -> str | None:
        """The known word of which this one is very likely a misspelling."""
        return self._with_apostrophe(word) or self._speller.likely_meant(word)

    def _with_apostrophe(self, word: str) -> str | None:
        """`can't` for `cant`, which is a word too, but hardly ever the one that is meant."""
        vocabulary, frequencies = self._vocabulary, self._vocabulary.frequencies
        if not word.islower() or "'" in word:
            return None
        word_id = vocabulary.id_of(word)
        least = 0.0 if word_id is None else _FAR_COMMONER * frequencies.item(word_id)
        for other in vocabulary.prefix_range(word)[:_MOST_FORMS]:
            form = vocabulary.words[other]
            is_twin = vocabulary.keys[other] == word and "'" in form and not form.endswith("'s")
            if is_twin and frequencies.item(other) > least:
                return form
        return None
