"""The service: settings apply at once, and typing goes on whatever happens to prediction."""

import threading
import time
from contextlib import closing

import pytest

from foretype.anywhere.companion import Companion
from foretype.anywhere.events import LET_THROUGH, Key
from foretype.anywhere.service import Service
from foretype.downloads.install import install
from foretype.personal.store.word_store import WordStore
from foretype.profile import Profile
from foretype.settings import Settings, save_settings
from foretype.writing.keys import KeyPress
from tests.anywhere.program import Program
from tests.personal.support import uses
from tests.predict.neural import tiny
from tests.support import build_model


class Screen:
    def __init__(self):
        self.rows, self.edits = [], []

    def show(self, rows, highlighted, message):
        self.rows = [row.text for row in rows]

    def send(self, edit):
        self.edits.append(edit)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def first_pick(service, text):
    program = Program(service)
    program.type(text)
    program.press("F1")
    return program.text.split()[-1]


@pytest.fixture
def served(model):
    save_settings(Profile(), Settings(model=str(model)))
    screen = Screen()
    service = Service(Profile(), screen, patience=60)
    wait_until(lambda: service.is_ready)
    yield service, screen
    service.close()


def test_a_click_picks_and_changed_settings_apply_at_the_next_key(served, model):
    service, screen = served
    program = Program(service)
    program.type("the mes")
    service.pick(0)
    wait_until(lambda: screen.edits)
    assert screen.edits[0].text == "sage "
    save_settings(Profile(), Settings(model=str(model), anywhere_excluded=["mail"]))
    program.type("tod")
    program.press("Tab")
    assert program.passed[-1] == "Tab"


def test_the_writers_languages_apply_without_a_restart(served):
    service, _screen = served
    save_settings(Profile(), Settings(languages=["en", "de"]))
    wait_until(lambda: first_pick(service, "Ich habe heute keine Zei") == "Zeit")
    assert first_pick(service, "I hope that you are feeling bet") == "better"


def test_the_network_applies_once_it_is_turned_on(served, tmp_path):
    service, _screen = served
    model = build_model(tmp_path / "model", "Thank you very much.\nIt is purple.\n" * 3)
    install(tiny.write_checkpoint(tmp_path, tiny.scripted_weights()), tiny.quietly)
    for neural, word in ((False, "much"), (True, "purple")):
        save_settings(Profile(), Settings(model=str(model), neural=neural))
        wait_until(lambda word=word: first_pick(service, "Thank you very ") == word)


def test_keys_go_through_while_prediction_stalls(served, monkeypatch):
    service, screen = served
    program = Program(service)
    program.type("the mes")
    wait_until(lambda: "message" in screen.rows)
    released, real = threading.Event(), Companion.key
    monkeypatch.setattr(Companion, "key", lambda *both: released.wait() and real(*both))
    monkeypatch.setattr(service, "_patience", 0.01)
    program.press("Tab")
    monkeypatch.setattr(service, "_patience", 60)
    program.type(" and more")
    assert (program.text, screen.rows) == ("the mes and more", [])
    released.set()
    wait_until(lambda: program.type(" the mes") or time.sleep(0.2) or "message" in screen.rows)


def test_an_ordinary_key_does_not_wait_at_all(served, monkeypatch):
    service, _screen = served
    released, real = threading.Event(), Companion.key
    monkeypatch.setattr(Companion, "key", lambda *both: released.wait() and real(*both))
    program = Program(service)
    program.type("the mes")
    released.set()
    program.press("Tab")
    assert program.text == "the message "


def test_a_fault_lets_the_key_through_and_logs_no_text(served, monkeypatch, capsys):
    service, _ = served
    monkeypatch.setattr(Companion, "key", lambda *_: int("hunter2"))
    assert service.key(Key(KeyPress("Tab"))) == LET_THROUGH
    wait_until(lambda: "ValueError" in service.problem)
    assert "hunter2" not in capsys.readouterr().err + service.problem


def test_a_wrong_word_is_unlearned_while_its_field_keeps_the_focus():
    save_settings(Profile(), Settings(anywhere_learning=True))
    service = Service(Profile(), Screen(), patience=60)
    wait_until(lambda: service.is_ready)
    Program(service).type("I wood like to see the penguin. ")
    with closing(service), closing(WordStore(Profile(), on_problem=pytest.fail)) as store:

        def is_saved_without_it():
            store.flush()
            return uses(store).get("penguin") and not uses(store).get("wood")

        wait_until(is_saved_without_it)
