"""Proofreads finished text before it is learned, so that a wrong word does not become a habit.

Proofreading is many times slower than learning, and in careful writing most of its doubts are false
alarms. So after the first few thousand words it reads only the passages that look careless.
"""

import re
from collections.abc import Iterator

from foretype.personal.learning.chunks import STAND_IN
from foretype.proofreading.finding import Finding
from foretype.proofreading.proofreader import Proofreader

ALWAYS_CHECKED = 10_000
"""In words."""
_PASSAGE = 3000
_CONTEXT = 600
"""In characters."""
_CARELESS_SHARE, _FEWEST_MISTAKES = 0.02, 2

_next_space = re.compile(r"\s").search
_mask_chunks = re.compile(r"\S+").sub


class DoubtMask:
    """Masks the doubted words of one import, or of one long text. Give it the text in order."""

    def __init__(self, proofreader: Proofreader) -> None:
        self._proofreader = proofreader
        self._words_read = 0
        self._was_careless = False
        self._before = ""

    def __call__(self, text: str) -> str:
        """The same lines and chunks, with a stand-in for each doubted word."""
        return "".join(map(self._mask, _passages(text)))

    def _mask(self, passage: str) -> str:
        before, words = self._before, len(passage.split())
        self._before = (before + passage)[-_CONTEXT:].rstrip() + "\n"
        is_opening, self._words_read = self._words_read < ALWAYS_CHECKED, self._words_read + words
        careless = max(_CARELESS_SHARE * words, _FEWEST_MISTAKES)
        is_due = is_opening or self._was_careless
        if not (is_due or self._proofreader.has_misspellings(passage, least=careless)):
            return passage
        steps = self._proofreader.steps(passage, before, wait=None)
        doubted = [each for each in steps if isinstance(each, Finding) and each.is_doubted]
        # A spelling checker leaves a poor speller's text with real words only, some of them wrong.
        self._was_careless = len(doubted) >= careless
        pieces, done = [], 0
        for each in doubted:
            pieces += [passage[done : each.start], _mask_chunks(STAND_IN, each.text)]
            done = each.end
        return "".join(pieces) + passage[done:]


def _passages(text: str) -> Iterator[str]:
    """Whole lines where it can, and otherwise whole chunks."""
    start = 0
    while start < len(text):
        due, latest = start + _PASSAGE, start + 2 * _PASSAGE
        end = text.find("\n", due, latest) + 1
        if not end:
            end = space.end() if (space := _next_space(text, latest)) else len(text)
        yield text[start:end]
        start = end
