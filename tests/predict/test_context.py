"""What the open document, and a message that it answers, add to the list."""

import pytest

from foretype import Predictor
from foretype.predict.mixing import Mixer
from foretype.settings import Settings

MESSAGE = "Hi Ann,\nThe samples reach London on Monday, says Tom.\nBest wishes,\nPriyanka Raman"


@pytest.fixture
def predictor():
    with Predictor(temporary_profile=True) as predictor:
        yield predictor


def words(predictor, text):
    return [each.text for each in predictor.predict(text).suggestions]


def written(predictor, text):
    """The text after each possible pick."""
    prediction = predictor.predict(text)
    head = text[: len(text) - len(prediction.typed)]
    return [head + each.text for each in prediction.suggestions]


def test_a_greeting_offers_the_sender_before_earlier_correspondents(predictor):
    predictor.learn("Hi Gussie,\nAll is well.\n" * 8)
    text = predictor.engine.open_text()
    assert words(text, "Hi ")[0] == "Gussie"
    text.reply_to(MESSAGE)
    assert words(text, "Hi ")[0] == words(text, "Dear ")[0] == "Priyanka"
    assert {"London", "Monday", "Raman"}.isdisjoint(words(text, "Hi "))
    text.reply_to("")
    assert words(text, "Hi ")[0] == "Gussie"


def test_a_greeting_offers_a_name_from_the_open_document(predictor):
    predictor.learn("Hi Gussie,\nAll is well.\n" * 8)
    assert words(predictor, "Ask Sarah about the lease on Monday.\n\nHi ")[0] == "Sarah"
    assert predictor.predict("Hi ", after="\n\n" + MESSAGE).suggestions[0].text == "Priyanka"


def test_a_message_lends_its_words_to_one_text_and_is_not_stored(predictor):
    text = predictor.engine.open_text()
    text.reply_to("The shipment from Zorvath Mills is late.\nThe password is Frobzle.")
    assert words(text, "Tell Zor")[0] == "Zorvath"
    assert "Frobzle" not in words(text, "Tell Fro") + words(text, "Hi ")
    assert "Zorvath" not in words(predictor, "Tell Zor")
    assert predictor.personal.entries() == []


@pytest.mark.parametrize("opening", ["We said “", "It is well-"])
def test_a_word_after_a_mark_is_not_worked_out_again_at_each_letter(
    predictor, opening, monkeypatch
):
    mixes, mix = [], Mixer.mix
    monkeypatch.setattr(Mixer, "mix", lambda *given, **more: mixes.append(1) or mix(*given, **more))
    for length in range(8):
        predictor.predict(opening + "wonderful"[:length])
    assert len(mixes) == 1


@pytest.mark.parametrize(
    ("literal", "typed"),
    [
        ("INV-2024-0117", "INV-"),
        ("INV-2024-0117", "IN"),
        ("£1,250.00", "£1"),
        ("07700900123", "077"),
        ("14/03/2026", "(14/"),
        ("priya.raman@example.org", "priya.r"),
        ("priya.raman@example.org", "priy"),
        ("https://example.org/docs/guide", "https:"),
    ],
)
def test_numbers_references_and_addresses_complete(predictor, literal, typed):
    text = f"We wrote about {literal}, as you know. Again, see "
    assert text + typed[: typed.startswith("(")] + literal in written(predictor, text + typed)
    assert not any(literal in each for each in written(predictor, f"Again, see {typed}"))


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        ("The door code is 48291.", "48"),
        ("My PIN:\n4829", "48"),
        ("Charge it to 4111 2222 3333 4444 please.", "22"),
        ("Charge it to 4111222233334444 please.", "41"),
        ("Use Xk7!mq2Lp for now.", "Xk7"),
        ("See https://ann:hunter2@example.org now.", "https:"),
        ("See https://example.org/reset?t=a81bc now.", "https:"),
        ("See https://example.org/d/1aB9xQ77zK now.", "https:"),
    ],
)
def test_a_secret_never_completes(predictor, line, typed):
    public = f"{typed}-77" if typed.isdigit() else ""
    text = f"We ordered {public} of them last week from the usual shop in town.\n{line}\nSo {typed}"
    offered = [each for each in words(predictor, text) if not each.isalpha()]
    assert offered == ([public] if public else [])


def test_no_number_completes_where_digits_pick(predictor):
    text = "It costs 1250 in all, so 12"
    assert words(predictor, text) == ["1250"]
    predictor.configure(Settings(pick_with_digits=True))
    assert words(predictor, text) == []


@pytest.mark.parametrize(
    ("word", "typed"),
    [("Stoke-sub-Hamdon", "Stok"), ("Stoke-sub-Hamdon", "Stoke-s"), ("B2B", "B2"), ("B2B", "B")],
)
def test_an_added_word_need_not_be_plain(predictor, word, typed):
    predictor.personal.add(word)
    assert f"We like {word}" in written(predictor, f"We like {typed}")


@pytest.mark.parametrize("typed", [";sig", "addr1", "(addr1", "Sig"])
def test_an_abbreviation_need_not_be_a_word_and_an_address_keeps_its_case(predictor, typed):
    predictor.personal.set_snippet(typed.lstrip("(").lower(), "ann@example.org")
    expected = "Write to " + "(" * typed.startswith("(") + "ann@example.org"
    assert written(predictor, f"Write to {typed}")[0] == expected


def test_texts_typed_in_turn_get_the_same_lists_as_each_alone(predictor):
    texts = [
        "We met Okonkwo at noon. Then Okonkwo left.",
        "The harbour was calm. The harbour slept.",
    ]
    alone = [[words(predictor, text[:end]) for end in range(40)] for text in texts]
    in_turn = [[words(predictor, text[:end]) for text in texts] for end in range(40)]
    assert [list(each) for each in zip(*alone, strict=True)] == in_turn
    assert alone[0][31][0] == "Okonkwo"
