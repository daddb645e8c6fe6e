"""`Proofreader`: checks a text of any length, in the engine's languages."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

import regex

from foretype.personal.learning.secrets import Expecting
from foretype.proofreading.checker import Checker
from foretype.proofreading.finding import Finding
from foretype.proofreading.pause import Pause
from foretype.proofreading.second_opinion import SecondOpinion
from foretype.proofreading.sentence import Sentence
from foretype.proofreading.weights import ProofWeights

if TYPE_CHECKING:
    from foretype.predict.engine import Engine
    from foretype.predict.loaded_language import LoadedLanguage
    from foretype.predict.text_predictor import TextPredictor

_USUAL_ERROR_RATE, _USUAL_WEIGHT = 0.005, 40
"""Until a text shows otherwise, it is as if so many words had been misspelt at this rate."""
_REMEMBERED_WORDS = 300
_SENTENCES_AT_ONCE = 12
_LINES_AT_ONCE = 20
_LANGUAGE_REACH = 1000
_SAMPLED_WORDS = 6
_is_fence = regex.compile(r" {0,3}(?:```|~~~)").match


class ErrorRate:
    """The share of the latest words that were misspelt.

    Whoever writes many non-words writes many wrong real words too, so they are doubted sooner.
    """

    def __init__(self) -> None:
        self._words = self._misspelt = 0.0

    def add(self, words: int, misspelt: int) -> None:
        kept = math.exp(-words / _REMEMBERED_WORDS)
        self._words, self._misspelt = kept * self._words + words, kept * self._misspelt + misspelt

    def log_ratio(self) -> float:
        """Zero at the usual rate."""
        usual = _USUAL_ERROR_RATE * _USUAL_WEIGHT
        rate = (self._misspelt + usual) / (self._words + _USUAL_WEIGHT)
        return max(math.log(rate / _USUAL_ERROR_RATE), 0.0)


class Proofreader:
    """Finds mistakes. Like its engine, it serves one thread at a time."""

    def __init__(self, engine: Engine, text: TextPredictor | None = None) -> None:
        """Given the predictor of the text that it checks, it keeps to its language and topic."""
        self._engine = engine
        self._text = text or engine.open_text()
        self._topic = self._text.topic
        self._checkers: dict[LoadedLanguage, Checker] = {}

    def check(self, text: str) -> list[Finding]:
        """Every finding, in order. It waits for the network, if that is on."""
        return [each for each in self.steps(text, wait=True) if isinstance(each, Finding)]

    def has_misspellings(self, text: str, *, least: float) -> bool:
        """Whether about so many different words are misspelt. It is far quicker than a check."""
        language = self._text.language_of(text[:_LANGUAGE_REACH])
        words = filter(str.islower, filter(str.isalpha, dict.fromkeys(text.split())))
        if len(unknown := list(filter(language.personal.model_lacks, words))) < least:
            return False
        sample = unknown[:: math.ceil(len(unknown) / _SAMPLED_WORDS)]
        share = sum(map(self._checker(language).is_misspelt, sample)) / len(sample)
        return share * len(unknown) >= least

    def steps(self, text: str, before: str = "", *, wait: bool | None) -> Iterator[Finding | Pause]:
        """The findings in order, with a pause after each step of about a millisecond.

        `before` is whole lines that are read, but not checked. Without `wait`, it pauses until the
        network answers; with None, it does without the network.
        """
        for step in self.sentences(text, before):
            if isinstance(step, Pause):
                yield step
                continue
            offset, checker, sentence = step
            network = None if wait is None else self._engine.network_for(checker.language)
            opinion = SecondOpinion(network, wait=bool(wait)) if network else None
            for each in checker.check(sentence, opinion):
                yield each if isinstance(each, Pause) else each.moved(offset)

    def sentences(
        self, text: str, before: str = ""
    ) -> Iterator[tuple[int, Checker, Sentence] | Pause]:
        """Each sentence of prose, with the offset of its line and the checker of its language."""
        rate, whole = ErrorRate(), before + text
        for start, line, screened in self._prose_lines(whole):
            offset, earlier = start - len(before), whole[max(start - _LANGUAGE_REACH, 0) : start]
            checker = self._checker(self._text.language_of(line, earlier))
            sentences = checker.reader.sentences(line, screened)
            while batch := list(islice(sentences, _SENTENCES_AT_ONCE)):
                words = misspelt = 0
                for tokens in batch:
                    checked = [token.text for token in tokens if token.is_checked]
                    words += len(checked)
                    misspelt += sum(map(checker.is_misspelt, checked))
                    yield Pause.WORKING
                rate.add(words, misspelt)
                for tokens in batch if offset >= 0 else ():
                    yield offset, checker, checker.prepare(line, tokens, rate.log_ratio())

    def _prose_lines(self, text: str) -> Iterator[tuple[int, str, tuple[str, ...]]]:
        """Each line outside a block of code: its offset, and its chunks without any secrets."""
        screen, offset = self._engine.personal.reader.secrets.screen, 0
        lines, expecting, is_code = text.splitlines(keepends=True), Expecting.NOTHING, False
        for first in range(0, len(lines), _LINES_AT_ONCE):
            batch = lines[first : first + _LINES_AT_ONCE]
            for line, screened in zip(batch, screen(batch, expecting), strict=True):
                expecting = screened.expecting
                if _is_fence(line):
                    is_code = not is_code
                elif screened.chunks and not is_code:
                    yield offset, line, screened.chunks
                offset += len(line)

    def _checker(self, language: LoadedLanguage) -> Checker:
        if self._topic is not self._text.topic:
            self._topic, self._checkers = self._text.topic, {}
        if language not in self._checkers:
            source = self._topic.sources[language] if self._topic else None
            self._checkers[language] = Checker(language, ProofWeights(), self._is_known, source)
        return self._checkers[language]

    def _is_known(self, word: str) -> bool:
        """A writer of several languages borrows words from one for another."""
        others = (each for each in self._engine.languages if each is not self._text.language)
        return self._text.is_known(word) or any(each.is_known(word) for each in others)
