"""The marks on a page as it is written. With the bundled model."""

from functools import partial

import pytest

from foretype import Predictor
from foretype.writing.pages.memory_page import MemoryPage
from foretype.writing.session import TypingSession


class Text:
    def __init__(self, engine):
        self.page, self.personal = MemoryPage(), engine.personal
        self.session = TypingSession(self.page, engine.settings)
        self.session.set_engine(engine)
        self.proofing = self.session.proofing

    def type(self, text):
        for letter in text:
            self.session.type(letter, partial(self.page.insert, letter))

    def marked(self):
        return [self.page.read(m.start, m.end) for m in self.proofing.marks(0, len(self.page))]

    def checked(self):
        while self.proofing.work(0, len(self.page) + 1):
            pass
        return self.marked()

    def learned(self):
        return {entry.word for entry in self.personal.entries() if entry.uses}


@pytest.fixture
def text():
    with Predictor(temporary_profile=True) as predictor:
        yield Text(predictor.engine)


def test_typing_checks_nothing_and_a_real_word_waits_for_the_next(text):
    text.type("I wood ")
    assert text.checked() == []
    text.type("like to go ther")
    assert text.marked() == []
    assert text.checked() == ["wood"]


def test_marks_keep_to_their_words_until_the_next_check(text):
    text.page.load("😀 I will recieve it.\nI wood like that.")
    assert text.checked() == ["recieve", "wood"]
    text.page.move_to(0)
    text.type("Yes. ")
    assert text.marked() == text.checked() == ["recieve", "wood"]


def test_a_doubted_word_is_learned_only_once_it_is_ignored(text):
    text.type("I wood like to see the penguin. ")
    assert text.checked() == ["wood"]
    assert "penguin" in text.learned()
    assert "wood" not in text.learned()
    assert "like" not in text.personal.followers(("wood",)).uses
    text.proofing.ignore(text.proofing.marks(0, 5)[0])
    text.type("Yes. ")
    assert text.checked() == []
    assert "wood" in text.learned()


def test_a_long_paragraph_is_checked_whole_in_passages(text):
    text.page.load("We all think that you will recieve the 😀 letter today. " * 150)
    assert text.checked() == ["recieve"] * 150


def test_a_run_with_no_spaces_comes_to_an_end(text):
    text.page.load("😀" * 3000 + "x" * 3000 + " I will recieve it.")
    assert text.checked() == ["recieve"]


def test_what_no_front_end_has_checked_is_checked_before_the_text_goes(text):
    text.type("I wood like to see the penguin.\nWe went to the the shop")
    text.session.turn_page()
    assert "penguin" in text.learned()
    assert "wood" not in text.learned()
    assert "the" not in text.personal.followers(("the",)).uses
    assert text.proofing.backlog == 0


@pytest.mark.parametrize("erases_all", [False, True])
def test_a_forgotten_word_does_not_come_back_when_its_neighbours_are_judged(text, erases_all):
    text.type("I wood like Zorblat to come. ")
    text.personal.erase_all() if erases_all else text.personal.forget("Zorblat")
    text.session.turn_page()
    assert text.learned().isdisjoint({"Zorblat", "wood"})
    assert ("like" in text.learned()) != erases_all


def test_a_pause_before_the_check_loses_only_the_wrong_word(text):
    text.type("I wood like to see the penguin ")
    text.personal.paused = text.session.writer.is_paused = True
    text.session.turn_page()
    assert text.learned() == {"I", "like", "to", "see", "the", "penguin"}


def test_closing_judges_only_the_last_words_of_a_text_that_was_checked(text):
    text.type("I wood like to see the penguin today")
    text.checked()
    text.session.writer.doubt(0, 10, [])  # As the neural model might have decided.
    text.session.turn_page()
    assert "wood" in text.learned()
