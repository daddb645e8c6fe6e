"""Imports that run beside typing. Each has a process of its own, so that no key waits for it."""

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from foretype.personal.importers.importing import ImportSummary, Progress, learn_from, senders
from foretype.personal.learning.passages import Mask
from foretype.personal.words import PersonalWords
from foretype.processes import run_in_process

type OpenWords = Callable[[], AbstractContextManager[tuple[PersonalWords, Mask]]]
"""Opens the same profile and models, and a mask for doubted words, in another process.

So it must be picklable.
"""

_SECONDS_BETWEEN_REPORTS = 0.1


def learn_in_process(
    words: PersonalWords,
    open_words: OpenWords,
    paths: Sequence[Path],
    *,
    addresses: Collection[str] = (),
    progress: Progress = lambda done, total, name: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> ImportSummary:
    """Like `learn_from`. When it returns, `words` offers what was learned."""
    words.flush()
    job = partial(_learn, open_words, paths, addresses)
    summary = run_in_process(job, progress=progress, cancelled=cancelled)
    words.flush()
    for peer, used_once in zip(words.peers, summary.used_once, strict=True):
        peer.hold_imported(used_once)
    return summary


def senders_in_process(
    paths: Sequence[Path], *, cancelled: Callable[[], bool]
) -> list[tuple[str, int]]:
    return run_in_process(partial(_senders, paths), cancelled=cancelled)


def _learn(
    open_words: OpenWords,
    paths: Sequence[Path],
    addresses: Collection[str],
    *,
    progress: Progress,
    cancelled: Callable[[], bool],
) -> ImportSummary:
    due = 0.0

    def report(done: int, total: int, name: str) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            progress(done, total, name)

    with open_words() as (words, mask):
        return learn_from(
            words, paths, addresses=addresses, mask=mask, progress=report, cancelled=cancelled
        )


def _senders(
    paths: Sequence[Path], *, progress: Progress, cancelled: Callable[[], bool]
) -> list[tuple[str, int]]:
    return senders(paths, cancelled=cancelled)
