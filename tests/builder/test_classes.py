import itertools

import pytest

from foretype.model.reader import Model
from tests.support import build_model

NAMES = [first + last for first in "BCDFG" for last in ("ara", "eno", "ilu")]
VERBS = [first + last for first in "bcdfg" for last in ("aking", "oping", "uming")]
TEXT = "\n".join(
    [*(f"so {name} said it" for name in NAMES), *(f"we were {verb} away" for verb in VERBS)] * 3
)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return Model(build_model(tmp_path_factory.mktemp("classes"), TEXT, classes=14))


def test_an_unknown_word_predicts_as_words_of_its_shape_do(model):
    for word, likely, unlikely in [("Okonkwo", "said", "away"), ("zorping", "away", "said")]:
        assert model.probability([word], likely) > model.probability([word], unlikely) + 0.1


def test_one_probability_is_that_of_the_vector(model):
    for context, word in itertools.product([["so"], ["were", "zorping"], []], ["away", "Bara"]):
        expected = model.probabilities(context)[model.vocabulary.id_of(word)]
        assert model.probability(context, word) == pytest.approx(expected, rel=1e-5)


def test_more_classes_than_words_is_no_fault(tmp_path):
    model = Model(build_model(tmp_path, "one two three", classes=50, order=2))
    assert model.vocabulary.words[model.probabilities(["one"]).argmax()] == "two"
