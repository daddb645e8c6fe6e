"""Keeps prediction off the thread that receives the keys, so that typing never waits for it."""

import sys
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING

from foretype.anywhere.events import LET_THROUGH, Display, Key, Outcome, Row
from foretype.anywhere.privacy import Field
from foretype.errors import ForetypeError
from foretype.profile import Profile
from foretype.settings import Settings, load_settings

if TYPE_CHECKING:
    from foretype.anywhere.companion import Companion
    from foretype.predict.engine import Engine

PATIENCE = 0.2
"""The seconds that a key may wait. Windows drops a keyboard hook that takes 0.3."""


class Service:
    """An adapter's way in. Any thread may call it; only a key that may be taken waits, briefly.

    A `Companion` gets the calls in order, on a thread of its own. A third thread opens the engine.
    Between calls, it only proofreads what was typed. The settings file is checked when one comes.
    """

    def __init__(self, profile: Profile, display: Display, patience: float = PATIENCE) -> None:
        self.problem = ""
        """The latest trouble, for the status. It never holds the writer's text."""
        self.is_ready = False
        """Whether the engine has been opened."""
        self._profile, self._display, self._patience = profile, display, patience
        self._worker = ThreadPoolExecutor(1, "companion")
        self._loader = ThreadPoolExecutor(1, "loader")
        self._companion: Companion | None = None
        self._engine: Engine | None = None
        self._settings: Settings | None = None
        self._settings_stamp: object = None
        self._shown: tuple[list[Row], int | None, str] | None = ([], None, "")
        self._has_missed_keys = self._will_proofread = False
        self._catching_up = self._post(lambda companion: None)
        """Keys are let through, unseen, until this is done."""

    @property
    def is_on(self) -> bool:
        return self._companion is None or self._companion.is_on

    @property
    def verdicts(self) -> dict[str, str]:
        """For the programs that were typed in last, why nothing was suggested; else empty."""
        return dict(self._companion.verdicts) if self._companion else {}

    def key(self, key: Key) -> Outcome:
        if not self._catching_up.done():
            self._has_missed_keys = True
            return LET_THROUGH
        if self._has_missed_keys:
            self._has_missed_keys = False
            self.lose_place()
        if self._companion and not self._companion.may_take(key):
            self._post(lambda companion: _follow(companion, key))
            return LET_THROUGH
        answer: Future[Outcome] = Future()
        job = self._post(lambda companion: _answer(companion, key, answer))
        with suppress(TimeoutError):
            return answer.result(self._patience)
        if not answer.cancel():
            return answer.result()
        self._catching_up, self._shown = job, None
        self._display.show([], None, "")
        return LET_THROUGH

    def focus(self, field: Field) -> None:
        """Another field has the focus, or its kind has changed. `Field()` stands for none."""
        self._post(lambda companion: companion.focus(field))

    def text_seen(self, before: str, after: str) -> None:
        """The program says that this text is around its caret. The report may be late."""
        self._post(lambda companion: companion.text_seen(before, after))

    def lose_place(self) -> None:
        """The caret may have moved, as after a click; or some text is selected."""
        self._post(lambda companion: companion.lose_place())

    def pick(self, index: int) -> None:
        """A row has been clicked. The edit goes to `Display.send`."""

        def send(companion: Companion) -> None:
            if edit := companion.pick(index):
                self._display.send(edit)

        if self._catching_up.done() and not self._has_missed_keys:
            self._post(send)

    def switch(self, is_on: bool) -> None:
        self._post(lambda companion: companion.switch(is_on))

    def close(self) -> None:
        """Save what was learned, and stop the threads."""
        self._post(lambda companion: companion.focus(Field())).result()
        self._loader.shutdown()
        self._worker.shutdown()
        if self._engine:
            self._engine.close()

    def _post(self, job: Callable[[Companion], object]) -> Future[None]:
        return self._worker.submit(self._run, job)

    def _run(self, job: Callable[[Companion], object]) -> None:
        try:
            companion = self._follow_settings()
            job(companion)
            if (view := companion.view()) != self._shown:
                self._shown = view
                self._display.show(*view)
            if not self._will_proofread and companion.proofread():
                self._will_proofread = True
                self._post(self._resume_proofreading)  # Any key that is waiting goes first.
        except Exception as error:  # Whatever goes wrong, the writer must be able to type.
            self._report_fault(error)
            self._shown = None
            self._display.show([], None, "")
            if self._companion:
                self._companion.lose_place()

    def _resume_proofreading(self, companion: Companion) -> None:
        self._will_proofread = False

    def _follow_settings(self) -> Companion:
        stamp = None
        with suppress(OSError):
            status = (self._profile.folder / "settings.json").stat()
            stamp = status.st_mtime_ns, status.st_size, status.st_ino
        if self._companion and stamp == self._settings_stamp:
            return self._companion
        from foretype.anywhere.companion import Companion, settings_elsewhere

        settings = load_settings(self._profile, self._report)
        old, self._settings, self._settings_stamp = self._settings, settings, stamp
        if self._companion:
            self._companion.configure(settings)
        else:
            self._companion = Companion(settings)
        has_failed = bool(self.problem) and not self._engine
        is_same = old and (old.model, old.languages) == (settings.model, settings.languages)
        if has_failed or not is_same:
            self._loader.submit(self._open_engine, settings_elsewhere(settings))
        return self._companion

    def _open_engine(self, settings: Settings) -> None:
        try:
            from foretype.startup import open_engine

            engine = open_engine(profile=self._profile, settings=settings, on_problem=self._report)
            engine.warm_up()
        except ForetypeError as error:
            self._report(str(error))
        except Exception as error:
            self._report_fault(error)
        else:
            self._post(lambda companion: self._adopt(companion, engine)).result()

    def _adopt(self, companion: Companion, engine: Engine) -> None:
        old, self._engine = self._engine, engine
        companion.set_engine(engine)
        self.is_ready = True
        if old:
            old.close()

    def _report(self, problem: str) -> None:
        self.problem = problem
        print(f"foretype: {problem}", file=sys.stderr, flush=True)

    def _report_fault(self, error: Exception) -> None:
        """The error's own message is left out, as it may quote what was typed."""
        place = traceback.extract_tb(error.__traceback__)[-1]
        self._report(f"{type(error).__name__} in {place.filename}, line {place.lineno}")


def _follow(companion: Companion, key: Key) -> None:
    """For a key that has gone through already."""
    if companion.key(key) != LET_THROUGH:  # The settings have just changed.
        companion.lose_place()


def _answer(companion: Companion, key: Key, answer: Future[Outcome]) -> None:
    outcome = LET_THROUGH
    try:
        if answer.cancelled():
            companion.lose_place()
        else:
            outcome = companion.key(key)
    finally:
        if answer.set_running_or_notify_cancel():
            answer.set_result(outcome)
        elif outcome != LET_THROUGH:  # The key went through, so the copy is wrong.
            companion.lose_place()
