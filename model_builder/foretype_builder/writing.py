"""A finished model as a SQLite file."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import sqlite_utils

from foretype.model.format import (
    APPLICATION_ID,
    CODE_BITS,
    FORMAT_VERSION,
    ModelInfo,
    Page,
    quantise,
)
from foretype_builder.arrays import Floats, run_starts
from foretype_builder.lexicon import Lexicon
from foretype_builder.smoothing import Level

_PAGE_ENTRIES = 128
_LARGE_MODEL = 500_000
"""With more n-grams than this, SQLite's own pages are made large, which wastes less of each."""


@dataclass(frozen=True)
class Contents:
    info: ModelInfo
    lexicon: Lexicon
    frequencies: Floats
    levels: Sequence[Level]


def write_model(path: Path, contents: Contents) -> ModelInfo:
    """Fill `path`, which is a draft: nothing is journalled. Returns the info, with its counts."""
    lexicon, levels = contents.lexicon, contents.levels
    info = replace(contents.info, ngrams=[len(level.words) for level in levels])
    page_size = 32768 if sum(info.ngrams) > _LARGE_MODEL else 4096
    keys = (
        "." if key == word else key for key, word in zip(lexicon.keys, lexicon.words, strict=True)
    )
    columns = {
        "words": "\n".join(lexicon.words).encode(),
        "keys": "\n".join(keys).encode(),
        "flags": lexicon.flags.tobytes(),
        "frequencies": contents.frequencies.astype("<f4").tobytes(),
        "base": levels[0].probabilities.astype("<f4").tobytes(),
        "other_variety": lexicon.other_variety.astype("<i4").tobytes(),
    }
    path.write_bytes(b"")
    try:
        with closing(sqlite_utils.Database(path, execute_plugins=False)) as database:
            database.executescript(
                f"PRAGMA page_size = {page_size}; PRAGMA journal_mode = OFF;"
                f"PRAGMA synchronous = OFF; PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = {FORMAT_VERSION};"
            )
            database.table("info").insert_all(
                {"name": name, "value": json.dumps(value, ensure_ascii=False)}
                for name, value in asdict(info).items()
            )
            database.table("vocabulary").insert_all(
                {"name": name, "checksum": zlib.crc32(data), "data": data}
                for name, data in columns.items()
            )
            database.table("ngrams").create(Page.__annotations__, pk="first_context")
            with database.atomic():
                database.conn.executemany("INSERT INTO ngrams VALUES (?,?,?,?,?)", _pages(levels))
    except sqlite3.Error as error:
        raise OSError(str(error)) from error
    return info


def _pages(levels: Sequence[Level]) -> Iterator[Page]:
    first_parent, first_child = 0, len(levels[0].words)
    for level in levels[1:]:
        children = np.bincount(level.parents, minlength=len(level.backoffs))
        contexts = np.flatnonzero((children > 0) | (level.backoffs != 1))
        children = children[contexts]
        starts = children.cumsum() - children
        # A long context has a page to itself, so that reading a neighbour does not fetch it.
        is_first = children > _PAGE_ENTRIES
        is_first[run_starts(starts // _PAGE_ENTRIES)] = True
        is_first[run_starts(contexts >> 16)] = True
        firsts = np.flatnonzero(is_first)
        first_of = firsts[is_first.cumsum() - 1]
        headers = [
            memoryview((contexts - contexts[first_of]).astype("<u2")),
            memoryview((starts - starts[first_of]).astype("<u2")),
            memoryview(np.log(level.backoffs[contexts]).astype("<f2").view("<u2")),
        ]
        packed = level.words.astype("<u4") << CODE_BITS | quantise(level.probabilities)
        entries = memoryview(packed)
        cuts = pairwise([*firsts.tolist(), len(starts)])
        spans = pairwise([*starts[firsts].tolist(), len(packed)])
        for context, (first, last), (start, stop) in zip(
            contexts[firsts].tolist(), cuts, spans, strict=True
        ):
            data = b"".join([*(header[first:last] for header in headers), entries[start:stop]])
            yield Page(
                first_parent + context, first_child + start, last - first, zlib.crc32(data), data
            )
        first_parent, first_child = first_child, first_child + len(packed)
