"""What the commands that work on a profile's words have in common."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from foretype.cli.options import open_predictor
from foretype.errors import ForetypeError

if TYPE_CHECKING:
    from foretype.personal.words import PersonalWords


@contextmanager
def open_words(arguments: argparse.Namespace) -> Iterator["PersonalWords"]:
    """The profile's words. A command fails if they can't be saved, where the editor carries on."""
    with open_predictor(arguments) as predictor:
        yield predictor.personal
        if not predictor.personal.flush():
            raise ForetypeError("No change could be saved.")


def quantity(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
