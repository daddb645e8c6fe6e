"""What is found, and what is left alone. With the bundled model."""

import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foretype import Predictor
from foretype.proofreading.finding import Mistake

POOR_SPELLING = Path(__file__).with_name("poor_spelling.txt").read_text(encoding="utf-8")
"""Model-written, with each mistake as {written|meant}. Nothing was fitted on it."""
MARK = re.compile(r"\{(.*?)\|(.*?)\}")


@pytest.fixture(scope="module")
def checker():
    with Predictor(temporary_profile=True) as predictor:
        yield predictor


@pytest.fixture
def predictor():
    with Predictor(temporary_profile=True) as predictor:
        yield predictor


def fixes(predictor, text):
    return {each.text: next(iter(each.suggestions), None) for each in predictor.check(text)}


@pytest.mark.parametrize(
    ("marked", "kind"),
    [
        ("I will {recieve|receive} it soon.", Mistake.UNKNOWN_WORD),
        ("{Becuase|Because} it was late, we left.", Mistake.UNKNOWN_WORD),
        ("He {runned|ran} down the road.", Mistake.UNKNOWN_WORD),
        ("I {dont|don't} like it.", Mistake.UNKNOWN_WORD),
        ("Thanks {alot|a lot} for that.", Mistake.UNKNOWN_WORD),
        ("WE WILL {RECIEVE|RECEIVE} THE LETTER SOON.", Mistake.UNKNOWN_WORD),
        ("I asked {weather|whether} or not he was coming.", Mistake.WRONG_WORD),
        ("I {wood|would} like to come.", Mistake.WRONG_WORD),
        ("{Their|There} is a cat on the roof.", Mistake.WRONG_WORD),
        ("It came {form|from} the shop.", Mistake.WRONG_WORD),
        ("We were {suppose|supposed} to go home.", Mistake.WRONG_WORD),
        ("I {cant|can't} find it.", Mistake.WRONG_WORD),
        ("I think {your|you're} going to like it.", Mistake.WRONG_WORD),
        ("I did it all by {my self|myself}.", Mistake.SPLIT_WORD),
        ("{Some times|Sometimes} I go for a walk.", Mistake.SPLIT_WORD),
        ("We went to {the the|the} shop.", Mistake.DOUBLED_WORD),
        ("Then {i|I} went home.", Mistake.MISSING_CAPITAL),
        ("See you on {monday|Monday} then.", Mistake.MISSING_CAPITAL),
        ("We went to {london|London} by train.", Mistake.MISSING_CAPITAL),
    ],
)
def test_a_mistake_is_found_with_its_fix_first(checker, marked, kind):
    mark = MARK.search(marked)
    (finding,) = checker.check(MARK.sub(r"\1", marked))
    assert (finding.start, finding.text) == (mark.start(), mark[1])
    assert (finding.suggestions[0], finding.kind) == (mark[2], kind)


@pytest.mark.parametrize(
    "text",
    [
        "The weather was fine, so we walked to the wood.",
        "She had had enough of their noise.",
        "My favourite colour is gray.",
        "Mr Okonkwo works for NHSX in Llanfairfechan.",
        "Write to teh.boss@exmaple.com or see https://exmaple.com/recieve today.",
        "Call `recieve teh data` or recieve_data() or os.pathh with --verbos in /usr/locl now.",
        "Run this:\n```\nprnt teh valeu\n```\n",
        "My password is recieve.",
        "Plan b is on tv tonight.",
        "",
    ],
)
def test_correct_text_addresses_code_and_secrets_are_left_alone(checker, text):
    assert checker.check(text) == []


def test_most_of_a_poor_spellers_mistakes_are_put_right(checker):
    right = wrong = 0
    for line in POOR_SPELLING.splitlines():
        found = fixes(checker, MARK.sub(r"\1", line))
        for written, meant in MARK.findall(line):
            right += found.get(written) == meant
            wrong += found.get(written) != meant
    assert right > 4 * wrong


def test_offsets_count_code_points_across_lines(checker):
    text = unicodedata.normalize("NFD", "😀 A café.\r\n\r\nI will recieve it.")
    (finding,) = checker.check(text)
    assert text[finding.start : finding.end] == "recieve"


PIECES = ["the", "no", "teh", "a", "i", "way", "I’m", *"é.`😀-4 \n\x1c\ud800"]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES)))
def test_findings_are_in_order_and_apart_whatever_the_text(checker, pieces):
    for text in ("".join(pieces), " ".join(pieces)):
        done = 0
        for finding in checker.check(text):
            assert done <= finding.start < finding.end
            assert text[finding.start : finding.end] == finding.text not in finding.suggestions
            done = finding.end


def test_corrections_pass_the_filter(predictor):
    assert "fucking" not in predictor.check("It is a fuckng mess.")[0].suggestions
    predictor.personal.block("receive")
    assert "receive" not in predictor.check("I will recieve it.")[0].suggestions
    predictor.personal.block("know")
    assert "know" not in fixes(predictor, "I don't no what to do.").values()


def test_the_writers_own_words_are_corrections(predictor):
    predictor.personal.add("Okonkwo")
    assert fixes(predictor, "I spoke to Okonkow about it.") == {"Okonkow": "Okonkwo"}


def test_use_vouches_for_a_name_but_not_for_a_misspelt_day(predictor):
    text = "I will see Aneta on Wensday morning."
    predictor.learn(text)
    assert fixes(predictor, text) == {"Wensday": "Wednesday"}
