"""The text being written, as these rules see it."""

from dataclasses import dataclass
from typing import Protocol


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
