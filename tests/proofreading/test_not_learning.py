"""However text reaches the writer's words, a doubted word stays out. With the bundled model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foretype import Predictor
from foretype.anywhere.companion import Companion
from foretype.anywhere.privacy import Field
from foretype.cli.main import main
from foretype.personal.importers.background import learn_in_process
from foretype.proofreading.masking import ALWAYS_CHECKED, DoubtMask
from foretype.proofreading.proofreader import Proofreader
from foretype.reopening import words_opener
from foretype.settings import Settings
from tests.anywhere.program import Program
from tests.personal.support import uses

WRONG = "I wood like to see the penguin."
CAREFUL = "We all think that you will receive the letter today.\n" * (ALWAYS_CHECKED // 9)


@pytest.fixture
def predictor():
    with Predictor(temporary_profile=True) as predictor:
        yield predictor


def learned_the_rest(words):
    learned = {word for word, count in uses(words).items() if count}
    return "penguin" in learned and "wood" not in learned


@pytest.mark.parametrize(
    "opening",
    ["", CAREFUL[:30_000], CAREFUL[:30_000].replace("\n", " "), f"```\n{CAREFUL[:5000]}\n```"],
    ids=["short", "long", "one line", "after code"],
)
def test_from_a_program(predictor, opening):
    predictor.learn(f"{opening}\n{WRONG}")
    assert learned_the_rest(predictor.personal)
    assert "like" not in predictor.personal.followers(("wood",)).uses


def test_from_the_command_line(tmp_path):
    (tmp_path / "essay.txt").write_text(WRONG, encoding="utf-16")
    assert main(["learn", str(tmp_path / "essay.txt")]) == 0
    with Predictor() as predictor:
        assert learned_the_rest(predictor.personal)


def test_from_the_editors_import(predictor, tmp_path):
    (tmp_path / "essay.txt").write_text(WRONG, encoding="utf-8")
    learn_in_process(predictor.personal, words_opener(predictor.engine), [tmp_path])
    assert learned_the_rest(predictor.personal)


def test_after_much_careful_text_a_careless_passage_is_still_checked(predictor):
    mask = DoubtMask(Proofreader(predictor.engine))
    assert mask(CAREFUL) == CAREFUL
    assert mask(WRONG) == WRONG
    assert "wood" not in mask(f"My freind came becuase it was late. {WRONG}\n" * 2)
    assert "wood" not in mask(WRONG)  # It follows a passage with many doubts.


@pytest.mark.parametrize("ending", ["", ". ", "\n"])
def test_from_another_program_when_its_field_is_left(predictor, ending):
    companion = Companion(Settings(anywhere_learning=True))
    companion.set_engine(predictor.engine)
    Program(companion).type(WRONG.replace(".", " today") + ending)
    companion.focus(Field())
    assert learned_the_rest(predictor.personal)


def test_a_masked_word_is_still_a_cue_for_a_secret(predictor):
    def mask(text):
        return text.replace("password", "0")

    predictor.personal.learn("We like tea.\nMy password is sunflower.", mask=mask)
    assert "tea" in uses(predictor.personal)
    assert "sunflower" not in uses(predictor.personal)


def test_the_mask_keeps_every_line_and_chunk():
    parts = ["I wood like", "my self", "the the", "(some times)", " ", "\t", "\n", "\r\n", "\x1c"]

    @settings(max_examples=60, deadline=None)
    @given(st.lists(st.sampled_from(parts), max_size=12), st.sampled_from([1, 200]))
    def check(chosen, repeats):
        text = "".join(chosen) * repeats
        shape = [len(line.split()) for line in text.splitlines()]
        masked = DoubtMask(proofreader)(text)
        assert [len(line.split()) for line in masked.splitlines()] == shape

    with Predictor(temporary_profile=True) as predictor:
        proofreader = Proofreader(predictor.engine)
        check()
