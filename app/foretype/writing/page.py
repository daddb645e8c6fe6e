"""The text being written, as these rules see it."""

import re
from dataclasses import dataclass
from typing import Protocol

_LONGEST_CHUNK = 200
_chunks = re.compile(r"\S+").finditer


def units(text: str) -> int:
    """The length of a text in a page's positions, UTF-16 units: an emoji takes two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


@dataclass(frozen=True)
class Edit:
    """A change around the caret."""

    text: str
    """What goes in before the caret."""
    erase_before: str = ""
    erase_after: str = ""
    text_after: str = ""
    """What goes in after the caret."""

    @property
    def growth(self) -> int:
        return len(self.text + self.text_after) - len(self.erase_before + self.erase_after)


class Page(Protocol):
    @property
    def caret(self) -> int: ...

    def read(self, start: int, end: int) -> str:
        """The text between two positions, which may lie beyond either end of the page."""

    def apply(self, edit: Edit, *, sealed: bool) -> None:
        """Start an undo step with this edit. Unless it is sealed, what is typed next joins it."""


def chunks_around(page: Page, low: int, high: int) -> list[tuple[int, int, str]]:
    """Each run without white space that a range holds any part of, after its start and end."""
    before = page.read(low - _LONGEST_CHUNK, low)
    before = before[max(before.rfind(" "), 0) :]
    text = before + page.read(low, high + _LONGEST_CHUNK)
    found = []
    end, index = low - units(before), 0
    for match in _chunks(text):
        start = end + match.start() - index
        end, index = start + units(match[0]), match.end()
        if start >= high:
            break
        if end > low:
            found.append((start, end, match[0]))
    return found
