"""A model's words, and their ids."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from foretype.model.format import Vector, WordFlag
from foretype.text.case import fold
from foretype.text.tokens import UNKNOWN, opens_sentence

__all__ = ["Vocabulary", "WordFlag"]

_CACHED_TOKENS, _CACHED_PREFIXES = 4096, 2048


class Vocabulary:
    """Tokens sorted by their folded form, so that those with one prefix are a range of ids."""

    def __init__(
        self,
        words: Sequence[str],
        keys: Sequence[str],
        flags: NDArray[np.uint8],
        frequencies: Vector,
        other_variety: NDArray[np.int32],
    ) -> None:
        self.words = words
        self.keys = keys
        self.flags = flags
        self.frequencies = frequencies
        self.other_variety = other_variety
        """The ids of a word's two regional spellings. The n-grams of both are under the first."""
        self._pooled: dict[int, int] = dict(other_variety[:, ::-1].tolist())
        self._forms = lru_cache(_CACHED_TOKENS)(self._find_forms)
        self._counted_as = lru_cache(_CACHED_TOKENS)(self._find_counted)
        self.prefix_range = lru_cache(_CACHED_PREFIXES)(self._find_range)
        """The ids of the tokens that start with a folded prefix."""
        self.unknown = self._forms(UNKNOWN)[0]

    def __len__(self) -> int:
        return len(self.words)

    def id_of(self, token: str) -> int | None:
        """The token's own id, or else that of the commonest form that differs only in case."""
        forms = self._forms(token)
        for form in forms:
            if self.words[form] == token:
                return form
        return forms[0] if forms else None

    def usual_id(self, token: str) -> int | None:
        """The id of the token's commonest form, in any case."""
        return next(iter(self._forms(token)), None)

    def id_after(self, context: Sequence[str], token: str) -> int:
        """The id under which the builder counted `token` when it came after `context`."""
        opens = token[:1].isupper() and bool(context) and opens_sentence(context)
        return self._counted_as(token, opens)

    def _find_range(self, folded_prefix: str) -> range:
        start = bisect_left(self.keys, folded_prefix)
        return range(start, bisect_left(self.keys, folded_prefix + "\U0010ffff", start))

    def _find_counted(self, token: str, opens: bool) -> int:
        if opens and token[1:] == token[1:].lower():
            found = self.usual_id(token)
        else:
            found = self.id_of(token)
        return self.unknown if found is None else self._pooled.get(found, found)

    def _find_forms(self, token: str) -> list[int]:
        """The ids of the token in any case, commonest first."""
        key, lower = fold(token), token.replace("İ", "i").lower()
        forms, keys = [], self.keys
        for form in range(bisect_left(keys, key), len(keys)):
            if keys[form] != key:
                break
            if self.words[form].replace("İ", "i").lower() == lower:
                forms.append(form)
        return sorted(forms, key=lambda form: -self.frequencies[form]) if forms[1:] else forms
