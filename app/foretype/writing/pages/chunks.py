"""Where a page's chunks are. A chunk is a run of characters between white space."""

import re
from collections.abc import Iterator
from itertools import takewhile

from foretype.writing.pages.page import Page, units

_REACH = 200
"""How far beyond a range its first and last chunks are followed."""

_chunks = re.compile(r"\S+").finditer


def place_chunks(text: str, position: int) -> Iterator[tuple[int, int, str]]:
    """Each chunk of a text that starts at this position, after its start and end."""
    end, index = position, 0
    for match in _chunks(text):
        start = end + match.start() - index
        end, index = start + units(match[0]), match.end()
        yield start, end, match[0]


def chunks_around(page: Page, low: int, high: int) -> list[tuple[int, int, str]]:
    """Each run without white space that a range holds any part of, after its start and end."""
    before = page.read(low - _REACH, low)
    before = before[max(before.rfind(" "), 0) :]
    text = before + page.read(low, high + _REACH)
    chunks = takewhile(lambda chunk: chunk[0] < high, place_chunks(text, low - units(before)))
    return [chunk for chunk in chunks if chunk[1] > low]
