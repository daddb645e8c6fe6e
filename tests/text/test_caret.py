import pytest

from foretype.text.caret import can_start_word, word_after, word_before


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("I don’", "don’"),
        ("'wor", "wor"),
        ("well-kno", "kno"),
        ("cafe\u0301", "cafe\u0301"),
        ("a ", ""),
    ],
)
def test_word_before(text, word):
    assert word_before(text) == word


@pytest.mark.parametrize(("text", "word"), [("tion now", "tion"), ("n't go", "n't"), (" a", "")])
def test_word_after(text, word):
    assert word_after(text) == word


@pytest.mark.parametrize("text", ["www.", "a4", "45.", "ann@", "#", "https://a/", "snake_"])
def test_no_word_starts_inside_an_address_or_a_number(text):
    assert not can_start_word(text)
    assert can_start_word(text + " ")


def test_a_word_starts_after_an_underscore_of_emphasis():
    assert can_start_word("it is _")
