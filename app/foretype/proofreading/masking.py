"""Proofreads finished text before it is learned, so that a wrong word does not become a habit.

Proofreading is many times slower than learning, and in careful writing most of its doubts are false
alarms. So after the first few thousand words it reads only the passages that look careless.
"""

import re
from collections.abc import Iterator
from functools import partial

from foretype.personal.learning.chunks import STAND_IN
from foretype.proofreading.finding import Finding
from foretype.proofreading.proofreader import Proofreader

ALWAYS_CHECKED = 10_000
"""So many words at the start are proofread, however careful they look."""
_PASSAGE, _CONTEXT = 3000, 600
"""How many characters are checked together, and how many are read before them."""
_DOUBTED_SHARE, _MISSPELT_SHARE = 0.013, 0.006
"""A passage looks careless if such a share of its words are doubted, or misspelt.

Each lies between the share in careful text and that with a mistake in every 25 words.
"""
_FEWEST_MISTAKES = 2
"""A short passage does not look careless for a single mistake."""
_STEP, _HIGHEST_SHARE = 1.3, 0.1
"""Each false alarm multiplies the share of misspelt words that is needed, up to the highest."""

_hide_fences = partial(re.compile("```|~~~").sub, "---")
_next_space = re.compile(r"\s").search
_mask_chunks = re.compile(r"\S+").sub


class DoubtMask:
    """Masks the doubted words of one import, or of one long text. Give it the text in order."""

    def __init__(self, proofreader: Proofreader) -> None:
        self._proofreader = proofreader
        self._words_read = 0
        self._was_careless = False
        self._misspelt_share = _MISSPELT_SHARE
        """A passage with this share of misspelt words is checked."""
        self._before = ""

    def __call__(self, text: str) -> str:
        """The same lines and chunks, with a stand-in for each doubted word."""
        return "".join(map(self._mask, _passages(text)))

    def _mask(self, passage: str) -> str:
        # Code between fences is learned, so it is checked too. A stray fence then hides nothing.
        pieces, done, checked = [], 0, _hide_fences(passage)
        for each in self._doubts(checked):
            pieces += [passage[done : each.start], _mask_chunks(STAND_IN, each.text)]
            done = each.end
        self._before = (self._before + checked)[-_CONTEXT:].rstrip() + "\n"
        return "".join(pieces) + passage[done:]

    def _doubts(self, passage: str) -> list[Finding]:
        words = len(passage.split())
        is_due = self._words_read < ALWAYS_CHECKED or self._was_careless
        self._words_read += words
        least = max(self._misspelt_share * words, _FEWEST_MISTAKES)
        if not (is_due or self._proofreader.has_misspellings(passage, least=least)):
            return []
        steps = self._proofreader.steps(passage, self._before, wait=None)
        doubts = [each for each in steps if isinstance(each, Finding) and each.is_doubted]
        # A spelling checker leaves a poor speller's text with real words only, some of them wrong.
        self._was_careless = len(doubts) >= max(_DOUBTED_SHARE * words, _FEWEST_MISTAKES)
        if not is_due and len(passage) >= _PASSAGE // 2:
            # In Finnish, or in a technical text, many right words look misspelt.
            share = self._misspelt_share * (1 / _STEP if self._was_careless else _STEP)
            self._misspelt_share = min(max(share, _MISSPELT_SHARE), _HIGHEST_SHARE)
        return doubts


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
