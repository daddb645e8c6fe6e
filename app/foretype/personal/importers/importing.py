"""Learning from files and folders, so that nothing is ever counted twice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import NamedTuple

from foretype.errors import ForetypeError
from foretype.formats.documents import read_document
from foretype.formats.kinds import MAIL
from foretype.personal.importers.finding import FoundFile, find_files
from foretype.personal.importers.mail.messages import address_in, own_text, read_mail
from foretype.personal.importers.pieces import Piece, fingerprint, pieces_of
from foretype.personal.learning.bulk import BulkCounts
from foretype.personal.learning.passages import Mask
from foretype.personal.store.records import OwnWord
from foretype.personal.words import PersonalWords

type Progress = Callable[[int, int, str], None]
"""Takes the bytes done, the bytes in all, and the name of the file being read."""

_STEP = 6000
"""Characters learned between two looks at whether the import was cancelled."""
_SHORT_LINE = 60
_OPENING_PIECES = 8
_PIECES_HELD = 10_000
"""A document with more is read a second time, rather than kept in memory."""
_TOKENS_SAVED_TOGETHER = 1_000_000
_WORDS_OFFERED_AFTER_ONE_USE = 300


@dataclass
class ImportSummary:
    """What an import did."""

    files: int = 0
    """The number of files that had something new."""
    words: int = 0
    already_learned: int = 0
    """The number of files that had nothing new."""
    problems: list[str] = field(default_factory=list)
    """A message for each file that was left out, naming it."""
    doubts: list[str] = field(default_factory=list)
    """A message for each file that was learned, but perhaps not whole or not as it was meant."""
    needs_address: bool = False
    """Whether mail was left out because none of it came from the addresses given."""
    cancelled: bool = False
    used_once: list[dict[str, OwnWord]] = field(default_factory=list, repr=False)
    """In each language, the latest new words that occurred once: offered, but never saved."""


class _Run(NamedTuple):
    """Neighbouring pieces in one language that are all new, or else all learned before."""

    words: PersonalWords
    texts: list[str]
    fingerprints: list[int]
    """Empty for pieces that were learned before."""


class _CancelledError(Exception):
    pass


class _UnsavedError(ForetypeError):
    pass


def learn_from(
    words: PersonalWords,
    paths: Iterable[Path],
    *,
    addresses: Collection[str] = (),
    mask: Mask | None = None,
    progress: Progress = lambda done, total, name: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> ImportSummary:
    """Learn from documents, and from the mail that `addresses` sent, less what `mask` hides.

    A cancelled import keeps what it has learned, and the next one goes on from there. Raises
    ForetypeError if the profile can't be saved. Beside typing, use `background.learn_in_process`.
    """
    run = _Import(words, set(map(address_in, addresses)), mask, cancelled)
    summary = run.summary
    files = list(takewhile(lambda _: not cancelled(), find_files(paths, summary.problems)))
    done, total = 0, sum(file.size for file in files)
    try:
        run.stop_if_cancelled()
        for file in files:
            for fraction in run.learn_file(file):
                progress(done + int(min(fraction, 1) * file.size), total, file.path.name)
            done += file.size
    except _CancelledError:
        summary.cancelled = True
    run.save()
    summary.used_once = [peer.judge_imported(_WORDS_OFFERED_AFTER_ONE_USE) for peer in words.peers]
    _require_saved(words.flush())
    if not summary.cancelled:
        run.check_senders()
        progress(total, total, "")
    return summary


def senders(
    paths: Iterable[Path], *, cancelled: Callable[[], bool] = lambda: False
) -> list[tuple[str, int]]:
    """The addresses that sent the mail in these files, each with its count, commonest first."""
    counts: Counter[str] = Counter()
    for file in takewhile(lambda _: not cancelled(), find_files(paths, [])):
        if file.kind in MAIL:
            messages = takewhile(lambda _: not cancelled(), read_mail(file.path, file.kind))
            with suppress(ForetypeError):
                counts.update(mail.sender for mail in messages if mail.sender)
    return counts.most_common()


class _Import:
    """One run of `learn_from`. Its generators yield the fraction of a file that is done."""

    def __init__(
        self,
        words: PersonalWords,
        addresses: set[str],
        mask: Mask | None,
        cancelled: Callable[[], bool],
    ) -> None:
        self.summary = ImportSummary()
        self._words, self._addresses, self._cancelled = words, addresses, cancelled
        self._mask = mask
        self._bulks: defaultdict[PersonalWords, BulkCounts] = defaultdict(BulkCounts)
        self._seen = words.fingerprints()
        self._senders: Counter[str] = Counter()
        self._others_mail: list[Path] = []
        """The mail files with no message from the writer."""

    def learn_file(self, file: FoundFile) -> Iterator[float]:
        summary, words_before = self.summary, self.summary.words
        steps = self._learn_mail(file) if file.kind in MAIL else self._learn_document(file.path)
        try:
            for fraction in steps:
                self.stop_if_cancelled()
                yield fraction
        except _UnsavedError:
            raise
        except ForetypeError as error:
            summary.problems.append(str(error))
        else:
            is_own = file.path not in self._others_mail[-1:]
            summary.already_learned += is_own and summary.words == words_before
        finally:
            summary.files += summary.words > words_before

    def stop_if_cancelled(self) -> None:
        if self._cancelled():
            raise _CancelledError

    def check_senders(self) -> None:
        """Mail from others is to be expected. It is a problem only if there was nothing else."""
        if self._others_mail and self._senders.keys().isdisjoint(self._addresses):
            self.summary.needs_address = True
            first, *rest = self._others_mail
            where = f"{first} and {len(rest):,} more" if rest else first
            listed = ", ".join(sender for sender, _ in self._senders.most_common(3))
            self.summary.problems.append(
                f"The mail in {where} was left out, as none of it is from an address that you gave "
                f"as yours. Its commonest senders: {listed}."
            )

    def save(self) -> None:
        """Pass the counts so far to the store, which writes them while more is being read."""
        _require_saved(self._words.flush())
        while self._bulks:
            words, bulk = self._bulks.popitem()
            words.learn_in_bulk(bulk)

    def _learn_document(self, path: Path) -> Iterator[float]:
        """Learn a document's new lines, and skip it if it is a copy of one learned before.

        Each line's fingerprint includes the file's path. The whole file's depends only on its
        content.
        """
        yield 0
        rest = pieces_of(read_document(path, self.summary.doubts.append))
        held = list(islice(rest, _PIECES_HELD))
        if not held:
            raise ForetypeError(f"{path} holds no text.")
        count = 0

        def sketches() -> Iterator[bytes]:
            nonlocal count
            for count, piece in enumerate(chain(held, rest), 1):
                if count % _PIECES_HELD == 0:
                    self.stop_if_cancelled()
                yield piece.sketch

        whole = fingerprint("", sketches())
        pieces = held if count == len(held) else pieces_of(read_document(path))
        # Note a copy's lines too, so that if it is added to later, only the new lines count.
        is_copy = whole in self._seen
        for done in self._learn(str(path.resolve()), pieces, is_copy=is_copy):
            yield done / count
        self._note(self._words, [] if is_copy else [whole])

    def _learn_mail(self, file: FoundFile) -> Iterator[float]:
        done, has_own = 0, False
        for mail in read_mail(file.path, file.kind):
            self._senders[mail.sender] += 1
            yield done / file.size
            if mail.sender in self._addresses:
                has_own = True
                try:
                    text = own_text(mail)
                except ForetypeError:
                    self.summary.problems.append(f"A message in {file.path} is damaged.")
                else:
                    for _ in self._learn(mail.identity, pieces_of([text])):
                        yield done / file.size
            done += len(mail.data) + 1
        if not done:
            raise ForetypeError(f"{file.path} holds no mail.")
        if not has_own:
            self._others_mail.append(file.path)

    def _learn(
        self, source: str, pieces: Iterable[Piece], *, is_copy: bool = False
    ) -> Iterator[int]:
        """Learn the pieces that are new. Yields how many have been gone through."""
        stream = self._words.reader.stream()
        done = 0
        for run in self._runs(source, pieces):
            text, stream.reader = "".join(run.texts), run.words.reader
            if not run.fingerprints:
                # Old text may still say that what follows it is a secret.
                stream.skip("" if is_copy else text)
            elif not is_copy:
                self.summary.words += len(text.split())
                self._bulks[run.words].add(stream.read(text, mask=self._mask))
            self._note(run.words, run.fingerprints)
            done += len(run.texts)
            yield done

    def _runs(self, source: str, pieces: Iterable[Piece]) -> Iterator[_Run]:
        repeats: Counter[int] = Counter()
        pieces = iter(pieces)
        opening = list(islice(pieces, _OPENING_PIECES))
        words = self._words.peer_for("".join(piece.text for piece in opening), self._words)
        run, length = _Run(words, [], []), 0
        for piece in chain(opening, pieces):
            words = self._words.peer_for_line(piece.text, words)
            repeats[key := hash(piece.sketch)] += 1
            mark = fingerprint(f"{source} {repeats[key]}", [piece.sketch])
            is_new = mark not in self._seen
            # A list of short lines may be a secret only as a whole, so it is kept together.
            is_full = length >= (_STEP if len(piece.text) > _SHORT_LINE else 10 * _STEP)
            if is_full or is_new != bool(run.fingerprints) or words is not run.words:
                if run.texts:
                    yield run
                run, length = _Run(words, [], []), 0
            run.texts.append(piece.text)
            length += len(piece.text)
            if is_new:
                run.fingerprints.append(mark)
        if run.texts:
            yield run

    def _note(self, words: PersonalWords, fingerprints: list[int]) -> None:
        self._seen.update(fingerprints)
        self._bulks[words].fingerprints += fingerprints
        if self._bulks[words].size >= _TOKENS_SAVED_TOGETHER:
            self.save()


def _require_saved(is_saved: bool) -> None:
    if not is_saved:
        raise _UnsavedError("The import has stopped, as your words can't be saved.")
