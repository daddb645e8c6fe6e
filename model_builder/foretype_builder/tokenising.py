"""Lines as arrays of token ids: the app's tokenizer, run once for each distinct chunk."""

from collections import defaultdict
from itertools import chain, count

import numpy as np
import polars as pl

from foretype.text.tokens import END, START, Tokenizer
from foretype_builder.arrays import Ids, gather_runs

START_ID, END_ID = 0, 1


class TokenTable:
    """Gives each token an id when it is first seen."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._ids: dict[str, int] = defaultdict(count(2).__next__, {START: START_ID, END: END_ID})

    @property
    def tokens(self) -> list[str]:
        """The tokens, by id."""
        return list(self._ids)

    def __len__(self) -> int:
        return len(self._ids)

    def find(self, token: str) -> int:
        """The token's id, or -1 if it has not been seen."""
        return self._ids.get(token, -1)

    def encode(self, lines: pl.Series) -> Ids:
        """The tokens of the lines, with START before each line and END where a mark has one."""
        chunks, chunk_ids = _distinct(("\n " + lines).str.split(" ").explode())
        # Tabs and the like part chunks too, and each chunk needs its leading space.
        spaced = " " + chunks.str.replace_all(r"[\s\x1c-\x1f--\n]", " ").str.normalize("NFC")
        found = spaced.str.extract_all(self._tokenizer.pattern + "|\n")
        pieces, piece_ids = _distinct(found.explode().drop_nulls())

        rule = self._tokenizer.piece_tokens
        tokens = [
            (piece,) if piece.isalpha() else (START,) if piece == "\n" else rule(piece)
            for piece in pieces.to_list()
        ]
        token_ids = np.fromiter(map(self._ids.__getitem__, chain.from_iterable(tokens)), np.int32)
        piece_lengths = np.fromiter(map(len, tokens), np.int32)
        piece_ends = np.cumsum(np.concatenate([[0], piece_lengths[piece_ids]]))
        chunk_ends = piece_ends[found.list.len().cum_sum().to_numpy()]
        chunk_tokens = gather_runs(token_ids, piece_lengths, piece_ids)
        return gather_runs(chunk_tokens, np.diff(chunk_ends, prepend=0), chunk_ids)


def as_sentences(tokens: Ids) -> Ids:
    """What `encode` gave, with START and END round each sentence, and no empty sentences."""
    is_break = tokens <= END_ID
    tokens = tokens[~(is_break & np.append(is_break[1:], True))]
    if not len(tokens):
        return tokens
    breaks = np.flatnonzero(tokens <= END_ID)
    tokens[breaks] = START_ID
    sentences: Ids = np.insert(tokens, np.append(breaks[1:], len(tokens)), END_ID)
    return sentences


def _distinct(strings: pl.Series) -> tuple[pl.Series, Ids]:
    """The distinct strings, and each string's place among them."""
    coded = strings.cast(pl.Categorical(pl.Categories.random()))
    codes: Ids = coded.to_physical().to_numpy().view(np.int32)
    places = np.zeros(int(codes.max()) + 1, np.int32)
    places[codes] = np.arange(len(codes), dtype=np.int32)
    return strings.gather(places), codes
