"""`foretype.Predictor`: prediction for programs that pass the whole text with each request."""

import warnings
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from foretype.model.reader import Model
from foretype.personal.words import PersonalWords
from foretype.predict.suggestion import Prediction, Suggestion
from foretype.predict.text_predictor import TextPredictor
from foretype.predict.window import window_start
from foretype.profile import DEFAULT_PROFILE, Profile
from foretype.proofreading.finding import Finding
from foretype.settings import Settings
from foretype.startup import open_engine
from foretype.text.tokens import Tokenizer

if TYPE_CHECKING:
    from foretype.predict.sources.topic.topic import Topic
    from foretype.proofreading.proofreader import Proofreader

_MOST_TEXTS = 8
"""How many texts can be typed in turn before one of them has to be read again."""


class Predictor:
    """Predicts words from a model and a profile. Close it, or use `with`, to save what it learned.

    `model`, `language` and `neural` override the profile's settings. `language` is one code or
    several, among which the text decides. `topic` is a file for `set_topic`. Troubles that need not
    stop it go to `on_problem`, from any thread, or else become warnings. Others raise
    ForetypeError.
    """

    def __init__(
        self,
        model: Path | str | None = None,
        *,
        language: str | Sequence[str] | None = None,
        profile: str | Profile = DEFAULT_PROFILE,
        temporary_profile: bool = False,
        neural: bool = False,
        topic: Path | str | None = None,
        settings: Settings | None = None,
        on_problem: Callable[[str], None] | None = None,
    ) -> None:
        self.engine = open_engine(
            model,
            language=language,
            profile=None if temporary_profile else profile,
            neural=neural,
            settings=settings,
            on_problem=on_problem,
        )
        self._texts: list[tuple[str, TextPredictor]] = [("", self.engine.open_text())]
        """Each text as it was last seen, and its predictor. The latest comes first."""
        self._on_problem = on_problem or warnings.warn
        self._topic: Topic | None = None
        if topic is not None:
            try:
                self.set_topic(Path(topic))
            except BaseException:
                self.close()
                raise

    @property
    def personal(self) -> PersonalWords:
        return self.engine.personal

    @property
    def settings(self) -> Settings:
        return self.engine.settings

    @property
    def model(self) -> Model:
        """That of the language of the last text that was given."""
        return self._texts[0][1].language.model

    @property
    def tokenizer(self) -> Tokenizer:
        return self._texts[0][1].tokenizer

    def suggest(self, text: str, k: int = 5) -> list[Suggestion]:
        """The likeliest words to follow `text`, or to replace the word that it ends in."""
        return self._predictor_for(text).predict(text, k, with_phrase=False).suggestions

    def predict(self, before: str, k: int = 5, *, after: str = "", wait: bool = True) -> Prediction:
        """Suggestions for a caret between `before` and `after`. It teaches nothing.

        Without `wait`, the neural model is used only if its result is ready.
        """
        return self._predictor_for(before).predict(before, k, after=after, wait=wait)

    def corrections(self, before: str, word: str, k: int = 5) -> list[str]:
        """What a finished word may have been meant as, whether or not flexible spelling is on."""
        return self._predictor_for(before).corrections(before, word, k)

    def set_topic(self, topic: Path | str | None) -> None:
        """Offer and accept the words of a document, without learning them. None ends that.

        A `Path` names a txt, md, html, docx or odt file, and a string is the text itself. If it
        raises ForetypeError, the old topic stays.
        """
        from foretype.predict.sources.topic.topic import read_topic

        self._topic = None if topic is None else read_topic(self.engine, topic, self._on_problem)
        for _, predictor in self._texts:
            predictor.topic = self._topic
        vars(self).pop("_proofreader", None)

    def check(self, text: str) -> list[Finding]:
        """The probable mistakes in a finished text, in order. It teaches nothing."""
        return self._proofreader.check(text)

    def is_known(self, word: str) -> bool:
        """Whether a model, the writer's own words or the topic vouch for a spelling."""
        if self._topic and any(each.has_term(word) for each in self._topic.sources.values()):
            return True
        return any(language.is_known(word) for language in self.engine.languages)

    def learn(self, text: str) -> None:
        """Learn from text as if it had been typed, and so without words that are probably wrong."""
        from foretype.proofreading.masking import DoubtMask

        if not self.personal.paused:
            self.personal.recent.add(text)
        self.personal.learn(text, mask=DoubtMask(self._proofreader))

    def configure(self, settings: Settings) -> None:
        """Apply changed settings. A change of model or languages needs a new Predictor."""
        self.engine.configure(settings)

    def warm_up(self) -> None:
        """Do now what the first keys would otherwise wait for."""
        self.engine.warm_up()

    def close(self) -> None:
        """Save what was learned. The predictor can't be used afterwards."""
        self.engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @cached_property
    def _proofreader(self) -> Proofreader:
        from foretype.proofreading.proofreader import Proofreader

        return Proofreader(self.engine, self._open_text())

    def _open_text(self) -> TextPredictor:
        predictor = self.engine.open_text()
        predictor.topic = self._topic
        return predictor

    def _predictor_for(self, before: str) -> TextPredictor:
        """The predictor of the text that this one continues or cuts back, or else a spare one.

        The choice changes only how much has to be read again, never the suggestions.
        """
        text, texts = before[window_start(len(before)) :], self._texts
        for place, (seen, _) in enumerate(texts):
            if text.startswith(seen) or (seen.startswith(text) and 2 * len(text) > len(seen)):
                predictor = texts.pop(place)[1]
                break
        else:
            predictor = texts.pop()[1] if len(texts) == _MOST_TEXTS else self._open_text()
        texts.insert(0, (text, predictor))
        return predictor
