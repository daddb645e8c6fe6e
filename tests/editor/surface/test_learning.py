"""What is learned through the real text widget's undo, pastes and input methods."""

import random
from collections import Counter

import pytest

from foretype.editor.surface.text_edit import WritingEdit
from foretype.personal.learning.secrets import Expecting, ScreenedLine
from foretype.writing.proofing import Proofing
from foretype.writing.writer import Writer


def test_a_word_corrected_later_is_retracted(desk):
    desk.type("😀 they held the door ")
    desk.press(*["Left"] * len(" the door "), "Backspace")
    desk.type("p")
    desk.press("End")
    assert desk.text == "😀 they help the door "
    assert desk.learned == {"they": 1, "help": 1, "the": 1, "door": 1}


def test_lessons_follow_their_words_through_edits_elsewhere(desk):
    desk.type("the door ")
    desk.press("Home")
    desk.paste("😀 pasted\n")
    desk.press("End", "Ctrl+Backspace")
    assert (desk.text, desk.learned) == ("😀 pasted\nthe ", {"the": 1})


def test_an_undone_pick_teaches_nothing_and_saves_nothing(desk):
    desk.type("hel")
    desk.pick("hello")
    assert desk.learned == {"hello": 1}
    assert [day[1:] for day in desk.personal.statistics()] == [(4, 2)]
    desk.edit.undo()
    desk.edit.finish_learning()
    assert desk.learned == {}
    assert [day[1:] for day in desk.personal.statistics()] == [(4, 0)]


def test_a_word_finished_by_hand_after_an_undone_pick_counts(desk):
    desk.type("hel")
    desk.pick("hello")
    desk.press("Ctrl+Z")
    desk.type("p ")
    assert desk.learned == {"help": 1}


def test_undoing_a_whole_line_retracts_it(desk):
    desk.type("they held the door again ")
    desk.press("Ctrl+Z")
    assert (desk.text, desk.learned) == ("", {})


def test_clearing_the_page_keeps_what_was_written(desk):
    desk.type("they held the door")
    desk.press("Ctrl+A", "Ctrl+X")
    assert desk.learned == {"they": 1, "held": 1, "the": 1, "door": 1}
    desk.press("Ctrl+Z", "End")
    desk.edit.finish_learning()
    assert desk.learned == {"they": 1, "held": 1, "the": 1, "door": 1}


def test_opened_pasted_and_replaced_text_teaches_nothing(desk):
    desk.open("they held the door")
    desk.type(". ")
    desk.paste("the water")
    desk.type("s ")
    desk.edit.document().find("held").insertText("help")
    desk.press("Home", "Ctrl+Right")
    desk.compose(preedit="´")
    desk.compose(commit="« ")
    desk.edit.finish_learning()
    assert (desk.text, desk.learned) == ("they « help the door. the waters ", {})


def test_pasted_text_that_an_undo_brings_back_teaches_nothing(desk):
    desk.paste("water")
    desk.press("Ctrl+A")
    desk.type("hello")
    while desk.text != "water":
        desk.press("Ctrl+Z")
    desk.press("End")
    desk.type(" ")
    assert desk.learned == {}


def test_a_word_typed_into_opened_text_counts(desk):
    desk.open("they held the‸.")
    desk.type(" door")
    desk.press("Home")
    assert desk.learned == {"door": 1}


def test_composed_letters_are_learned(desk):
    desk.type("the caf")
    desk.compose(preedit="´")
    desk.compose(commit="é")
    desk.type(" ")
    assert desk.learned == {"the": 1, "café": 1}


def test_a_new_word_retyped_in_place_is_still_used_only_once(desk):
    desk.type("the bluehorsestaple ")
    desk.personal.flush()
    desk.press("Backspace")
    desk.type(", ")
    desk.press("Home", "End", "Backspace", "Home")
    assert b"bluehorsestaple" not in desk.stored_bytes()


def test_nothing_written_in_a_pause_is_stored_even_as_context(desk):
    desk.configure(pause_learning=True)
    desk.type("friend \nwat")
    desk.configure(pause_learning=False)
    desk.type("er the the the ")
    desk.press("Ctrl+Home", "End")
    desk.type("door ")
    stored = desk.stored_bytes()
    assert b"door" in stored
    assert b"friend" not in stored
    assert b"water" not in stored


def keep_everything(lines):
    return [ScreenedLine(tuple(line.split()), Expecting.NOTHING) for line in lines]


@pytest.mark.parametrize("seed", range(4))
def test_after_any_editing_what_is_counted_is_what_stands(desk, monkeypatch, seed):
    monkeypatch.setattr(Writer, "_looks_finished", lambda *_: True)
    monkeypatch.setattr(Proofing, "finish", lambda _: None)
    standing = Counter()
    personal = desk.personal
    monkeypatch.setattr(personal, "learn_provisionally", lambda text, before: note(text.strip(), 1))
    monkeypatch.setattr(personal, "retract", lambda chunk, is_secret=False: note(chunk, -1))
    monkeypatch.setattr(personal, "confirm", lambda chunk: None)
    monkeypatch.setattr(personal.reader.secrets, "screen", keep_everything)

    def note(chunk, change):
        standing[chunk] += change
        return chunk

    chance = random.Random(seed)
    keys = ["Left", "Ctrl+Left", "Home", "End", "Up", "Backspace", "Del", "Ctrl+1", "Ctrl+2"]
    for _ in range(200):
        action = chance.choice([*keys, "the ", "wor", " ", " ", ",", "\n", "é", "😀"])
        (desk.press if action in keys else desk.type)(action)
    desk.edit.finish_learning()
    assert standing == Counter(desk.text.split())


def test_deleting_words_after_erasing_everything_leaves_nothing(desk):
    desk.type("the door ")
    desk.personal.erase_all()
    desk.press("Ctrl+Z")
    assert desk.personal.entries() == []


def test_a_word_is_retracted_after_a_visit_to_another_tab(desk):
    desk.type("the door ")
    desk.edit.set_engine(None)
    desk.edit.set_engine(desk.engine)
    desk.press("Ctrl+Backspace")
    assert desk.learned == {"the": 1}


def test_a_pause_holds_before_the_model_has_loaded(desk, qtbot):
    desk.edit = WritingEdit(desk.settings)
    qtbot.addWidget(desk.edit)
    desk.configure(pause_learning=True)
    desk.type("friend ")
    desk.configure(pause_learning=False)
    desk.edit.set_engine(desk.engine)
    desk.type("door ")
    assert desk.learned == {"door": 1}
    assert b"friend" not in desk.stored_bytes()


def test_text_from_a_pause_stays_out_after_an_undo_has_brought_it_back(desk):
    desk.configure(pause_learning=True)
    desk.type("her friend ")
    desk.configure(pause_learning=False)
    desk.press("Ctrl+A", "Del", "Ctrl+Z", "End")
    desk.type("held ")
    assert desk.learned == {"held": 1}
    assert b"friend" not in desk.stored_bytes()
