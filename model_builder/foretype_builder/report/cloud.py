"""Lays out a word cloud: each word takes the first free place on a spiral from the centre."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from foretype_builder.report.figures import Phrase

WIDTH, HEIGHT = 1040, 300
_SMALLEST, _LARGEST = 12, 64
_GAP = 4

# Rough widths in ems. The page stretches each word to its estimate, so that any font fits.
_LETTER_WIDTHS = dict.fromkeys("ijl'", 0.29) | dict.fromkeys("frt", 0.39) | {"m": 0.9, "w": 0.8}
_USUAL_WIDTH = 0.59


@dataclass(frozen=True)
class PlacedWord:
    word: Phrase
    x: float
    y: float
    """`x` and `y` are the word's centre."""
    width: float
    size: float


def lay_out(words: Sequence[Phrase]) -> list[PlacedWord]:
    """Place words, which come commonest first. One that finds no room is left out."""
    turns = np.sqrt(np.linspace(0, 1, 5000))
    xs = WIDTH / 2 * (1 + turns * np.cos(turns * 250))
    ys = HEIGHT / 2 * (1 + turns * np.sin(turns * 250))
    placed: list[PlacedWord] = []
    for word in words:
        size = _size(word.count, words[-1].count, words[0].count)
        width = size * sum(_LETTER_WIDTHS.get(letter, _USUAL_WIDTH) for letter in word.text)
        free = (2 * abs(xs - WIDTH / 2) < WIDTH - width) & (
            2 * abs(ys - HEIGHT / 2) < HEIGHT - size - _GAP
        )
        for other in placed:
            beside = abs(xs - other.x) > (width + other.width) / 2 + 2 * _GAP
            free &= beside | (abs(ys - other.y) > (size + other.size) / 2 + _GAP / 2)
        if free.any():
            spot = free.argmax()
            placed.append(PlacedWord(word, float(xs[spot]), float(ys[spot]), width, size))
    return placed


def _size(count: int, least: int, most: int) -> float:
    share = (count - least) / (most - least) if most > least else 0.2
    return float(_SMALLEST + (_LARGEST - _SMALLEST) * share**0.7)
