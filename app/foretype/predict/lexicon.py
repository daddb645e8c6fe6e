"""What the model and the speller know about single words, for the rules of learning."""

from foretype.model.vocabulary import Vocabulary
from foretype.predict.spelling.speller import Speller


class Lexicon:
    def __init__(self, vocabulary: Vocabulary, speller: Speller) -> None:
        self._vocabulary = vocabulary
        self._speller = speller

    def usual_form(self, word: str) -> str | None:
        """The word as the model has it, which may be in another case. None if it lacks it."""
        word_id = self._vocabulary.id_of(word)
        return None if word_id is None else self._vocabulary.words[word_id]

    def likely_meant(self, word: str) -> str | None:
        """The known word of which this one is very likely a misspelling."""
        return self._speller.likely_meant(word)
