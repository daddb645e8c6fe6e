import random

import pytest

from foretype.model.reader import Model
from tests.support import build_model, zipf_text


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """Only a word five places back tells `flight` from `flour`, which is beyond the n-grams."""
    generator, lines = random.Random(0), []
    for filler in zipf_text(600).splitlines():
        cue, word = generator.choice([("airport", "flight"), ("bakery", "flour")])
        lines += [filler] * 2 + [f"{cue} and so on the {word}"] * (generator.random() < 0.05)
    folder = tmp_path_factory.mktemp("associations")
    return Model(build_model(folder, "\n".join(lines), order=3, associations=200))


@pytest.mark.parametrize(("cue", "word"), [("Airport", "flight"), ("bakery", "flour")])
def test_an_earlier_word_lifts_those_that_go_with_it(model, cue, word):
    plain = model.probabilities(["on", "the"])
    lifted = model.probabilities(["on", "the"], [cue, "</s>", "on", "the"])
    place = model.vocabulary.id_of(word)
    assert lifted.argmax() == place
    assert lifted[place] > 1.3 * plain[place]
    assert lifted.sum() == pytest.approx(plain.sum(), abs=0.01)


def test_words_with_no_associations_change_nothing(model):
    plain = model.probabilities(["the"])
    assert (model.probabilities(["the"], ["unheard", ",", "the"]) == plain).all()


def test_no_more_are_kept_than_were_asked_for(model):
    assert 0 < model.info.associations <= 200


def test_a_tiny_corpus_has_none(tmp_path):
    assert Model(build_model(tmp_path, "one two", associations=5)).info.associations == 0
