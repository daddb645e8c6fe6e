"""Finding the words on a page that neither the model nor the writer's own list has."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import regex

from foretype.text.caret import LONGEST_WORD
from foretype.text.tokens import WORD, normalise
from foretype.writing.page import Page, chunks_around, units

if TYPE_CHECKING:
    from foretype.predict.engine import Engine

_words = regex.compile(WORD).finditer


@dataclass(frozen=True)
class UnknownWord:
    start: int
    end: int
    text: str


def unknown_words(page: Page, engine: Engine, low: int, high: int) -> list[UnknownWord]:
    """Those with any part between two positions. Addresses, codes and the like are passed over."""
    found = []
    for start, _, chunk in chunks_around(page, low, high):
        for offset, word in _unknown_in(chunk, engine):
            unknown = UnknownWord(start + offset, start + offset + units(word), word)
            if unknown.end > low and unknown.start < high:
                found.append(unknown)
    return found


def _unknown_in(chunk: str, engine: Engine) -> list[tuple[int, str]]:
    if len(chunk) > 2 * LONGEST_WORD or (chunk.isalpha() and engine.is_known(chunk)):
        return []
    tokens = engine.tokenizer.chunk_tokens(chunk)
    found = []
    for match in _words(chunk):
        article, word = engine.tokenizer.split_elision(match[0])
        if len(word) > 1 and normalise(word) in tokens and not engine.is_known(normalise(word)):
            found.append((units(chunk[: match.start()] + article), word))
    return found
