"""Jobs for other processes, which must be able to import them."""

import os
from contextlib import closing, contextmanager

from foretype.errors import ForetypeError
from tests.personal.support import open_words


@contextmanager
def reopen_words():
    with closing(open_words()) as words:
        yield words, str  # It masks nothing.


def refuse():
    raise ForetypeError("No model.")


def die():
    os._exit(1)
