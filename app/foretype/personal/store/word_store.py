"""`WordStore`: a profile's words, to read, change and erase. It needs no model."""

import atexit
from collections import Counter
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from foretype.errors import ForetypeError
from foretype.language.rules import Language, load_language
from foretype.language.topics import bundled_codes
from foretype.personal.keys import checked_abbreviation, checked_word, key_of
from foretype.personal.phrase_bank import PhraseBank
from foretype.personal.store import tables
from foretype.personal.store.counts import FollowerCounts
from foretype.personal.store.files import ProfileFiles
from foretype.personal.store.records import OwnWord, Snapshot, WordStatus
from foretype.profile import Profile
from foretype.text.case import fold
from foretype.text.tokens import is_word, normalise


class Entry(NamedTuple):
    """A learned word."""

    word: str
    uses: int
    is_own: bool
    """Whether the model lacks it."""


class Day(NamedTuple):
    """One day's keystrokes."""

    date: date
    typed: int
    saved: int


class WordStore:
    """A profile's counts, own words, blocked words, snippets and statistics.

    Counts and own words are kept in a file for each language. The methods for prediction read this
    store's language. Those that list, block or erase cover all languages.

    Any thread may use it. A change shows at once, and a background thread saves it: only `flush`,
    `close` and `export_to` wait for the disk. `PersonalWords` adds the rules of learning.
    """

    def __init__(
        self,
        profile: Profile,
        language: Language | None = None,
        *,
        on_problem: Callable[[str], None],
        files: ProfileFiles | None = None,
    ) -> None:
        """The stores of one profile's languages share their `files`."""
        self.profile = profile
        self._language = language or load_language()
        self.files = files or ProfileFiles(profile, on_problem)
        self.file = self.files.of(self._language.code)
        self.location = self.files.main.file.path
        self._overlay, self._saver = self.file.overlay, self.file.saver
        self._shared = self.files.main.overlay
        self.recent = self._shared.recent
        atexit.register(self.close)

    @property
    def revision(self) -> int:
        """A number that changes whenever a suggestion may, whichever process made the change."""
        revision = 0
        for each in self.files.opened:
            each.saver.poll()
            revision += each.overlay.revision
        return revision

    def flush(self) -> bool:
        """Save now. Returns whether that worked; if not, `on_problem` has been told why."""
        return False not in [each.saver.sync() for each in self.files.all()]

    def close(self) -> None:
        atexit.unregister(self.close)
        self.files.close()

    # What prediction reads

    def followers(self, context: tuple[str, ...]) -> FollowerCounts:
        """What has followed one to three lower-cased tokens, and may be offered."""
        return self._overlay.followers(" ".join(context), self._saver.read_followers)

    def watch(self, watcher: Callable[[Snapshot], None]) -> None:
        """Call `watcher` with the snapshot now, and again, from any thread, when it is replaced."""
        self._overlay.watchers.append(watcher)
        watcher(self._snapshot)

    @property
    def erasures(self) -> int:
        """It grows whenever words are forgotten, in this process or in another."""
        for each in self.files.opened:
            each.saver.poll()
        return self.recent.erasures

    @property
    def in_bulk_update(self) -> bool:
        """Whether an import is changing so much that watchers should wait for a new snapshot."""
        return self._overlay.in_bulk_update

    def warm_up(self) -> None:
        """Have the contexts that take longest to read fetched in the background."""
        self._saver.warm_up()

    def knows(self, word: str) -> bool:
        """Whether the writer has used or added the word, and it needs no review."""
        key, snapshot = key_of(word), self._snapshot
        if key in snapshot.own:
            return snapshot.spelling(key) is not None
        return _is_counted(word, snapshot) or self._shared_record(key) is not None

    def vouches_for(self, word: str) -> bool:
        """Whether a spelling check should pass a word that the model lacks.

        Using a word proves nothing about its spelling. It must have been added or approved, or be
        a name: one that has been written with a capital in mid-sentence.
        """
        key = key_of(word)
        return any(
            record.status == WordStatus.APPROVED or not word.islower()
            for record in map(self._shared_record, (key, self._language.without_clitic(key)))
            if record
        )

    def is_blocked(self, word: str) -> bool:
        if not (blocked := self._shared.snapshot.blocked):
            return False
        return (key := key_of(word)) in blocked or self._language.without_clitic(key) in blocked

    def awaits_review(self, word: str) -> bool:
        record = self._snapshot.own.get(key_of(word))
        return record is not None and record.status == WordStatus.REVIEW

    # What the writer sees and controls

    def entries(self, search: str = "", limit: int | None = None) -> list[Entry]:
        """The learned words that contain `search`, most used first."""
        wanted, totals, own = fold(search.strip()), Counter[str](), set[str]()
        for snapshot in self._snapshots():
            for token, uses in snapshot.words.items():
                word, is_own = snapshot.spelling(token), token in snapshot.own
                if word and wanted in fold(word) and (is_own or is_word(word)):
                    totals[word] += uses
                    own.update([word] if is_own else ())
        found = [Entry(word, uses, word in own) for word, uses in totals.items()]
        return sorted(found, key=lambda entry: (-entry.uses, entry.word))[:limit]

    def forget(self, word: str) -> bool:
        """Erase the word everywhere, with `'s` or `'ll` too. Returns whether it was learned."""
        word = checked_word(word)
        if not self._is_stored(word):
            word = self._without_elision(word)
        key = key_of(word)
        keys = {form for language in self._languages() for form in language.with_clitics(key)}
        for snapshot in self._snapshots():
            keys.update(own for own in snapshot.own.copy() if own.rpartition("'")[0] == key)
        was_known = any(map(self._is_stored, {word, *keys}))
        if self._models_lack(key):
            # Its entry in the blocked list would keep the word on the disk.
            was_known |= self.unblock(key)
        for each in self.files.opened:
            each.overlay.forget(keys)
            each.saver.hurry()
        return was_known

    def blocked(self) -> list[str]:
        return sorted(self._shared.snapshot.blocked.copy().values(), key=fold)

    def block(self, word: str) -> None:
        word = checked_word(word)
        with self._shared.editing() as (snapshot, batch):
            snapshot.blocked[key_of(word)] = batch.blocked[key_of(word)] = word
        self._edited()

    def unblock(self, word: str) -> bool:
        """Returns whether it was blocked."""
        with self._shared.editing() as (snapshot, batch):
            if was_blocked := snapshot.blocked.pop(key_of(word.strip()), None) is not None:
                batch.blocked[key_of(word.strip())] = None
        self._edited()
        return was_blocked

    @property
    def phrase_bank(self) -> PhraseBank:
        return PhraseBank(self.location.parent)

    def erase_all(self) -> None:
        for each in self.files.all():
            each.overlay.erase_all()
            each.saver.hurry()
        self.phrase_bank.erase()

    def snippets(self) -> dict[str, str]:
        return self._shared.snapshot.snippets.copy()

    def set_snippet(self, abbreviation: str, expansion: str) -> None:
        abbreviation = checked_abbreviation(abbreviation)
        if not expansion.strip():
            raise ForetypeError(f"Give the text that “{abbreviation}” stands for.")
        expansion = "\n".join(expansion.encode(errors="replace").decode().splitlines())
        with self._shared.editing() as (snapshot, batch):
            snapshot.snippets[abbreviation] = batch.snippets[abbreviation] = expansion
        self._edited()

    def remove_snippet(self, abbreviation: str) -> bool:
        """Returns whether there was one."""
        abbreviation = normalise(abbreviation.strip())
        with self._shared.editing() as (snapshot, batch):
            if existed := snapshot.snippets.pop(abbreviation, None) is not None:
                batch.snippets[abbreviation] = None
        self._edited()
        return existed

    def record_keystrokes(self, typed: int, saved: int) -> None:
        day = date.today().isoformat()
        with self._shared.editing() as places:
            for place in places:
                place.typed[day] += typed
                place.saved[day] += saved

    def statistics(self) -> list[Day]:
        """Oldest day first."""
        with self._shared.editing() as (snapshot, _):
            days = sorted(snapshot.typed.items())
            return [Day(date.fromisoformat(day), typed, snapshot.saved[day]) for day, typed in days]

    def export_to(self, path: Path) -> None:
        """Write all that the database holds, which leaves out new words that were used once."""
        from foretype.personal.importers.exchange import write_export

        if path.resolve() in (each.file.path.resolve() for each in self.files.all()):
            raise ForetypeError(f"{path} is where your words are kept. Export to another file.")
        write_export(path, self.files.opened, self.phrase_bank.edited())

    def fingerprints(self) -> set[int]:
        """The fingerprints of everything that has been imported."""
        found: set[int] = set()
        for each in self.files.all():
            with each.saver.reading() as db:
                found.update(value for page in tables.read_fingerprints(db) for (value,) in page)
        return found

    @property
    def _snapshot(self) -> Snapshot:
        return self._overlay.snapshot

    def _is_stored(self, word: str) -> bool:
        return any(
            key_of(word) in each.own or _is_counted(word, each) for each in self._snapshots()
        )

    def _snapshots(self) -> list[Snapshot]:
        return [each.overlay.snapshot for each in self.files.all()]

    def _languages(self) -> list[Language]:
        return [self._language, *(load_language(each.file.code) for each in self.files.opened)]

    def _shared_record(self, key: str) -> OwnWord | None:
        """The word's record from any language, if it is one that all languages share."""
        records = (each.overlay.snapshot.own.get(key) for each in self.files.opened)
        return next((record for record in records if record and record.is_shared), None)

    def _models_lack(self, key: str) -> bool:
        """Whether no model has the word. This class has no model, so it asks the own words."""
        return any(key in snapshot.own for snapshot in self._snapshots())

    def _without_elision(self, word: str) -> str:
        """`écran` for `l'écran`. A profile's words may be in any language."""
        article, _, rest = word.partition("'")
        languages = [self._language, *map(load_language, bundled_codes())]
        is_elided = rest and any(article.lower() in each.elisions for each in languages)
        return rest if is_elided else word

    def _edited(self) -> None:
        self._shared.touch()
        self.files.main.saver.hurry()


def _is_counted(word: str, snapshot: Snapshot) -> bool:
    key = key_of(word)
    return any(map(snapshot.words.uses_of, (normalise(word), key, key.capitalize(), key.upper())))
