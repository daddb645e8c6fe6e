import pytest

from foretype.errors import ForetypeError
from foretype.model.reader import Model
from tests.support import build_model, zipf_text

TEXT = zipf_text(2000) + "\nonce upon a time" * 30


@pytest.mark.parametrize("options", [{}, {"classes": 10}, {"smoothing": "stupid-backoff"}], ids=str)
def test_a_model_fills_its_budget_and_keeps_what_matters(tmp_path, options):
    path = build_model(tmp_path, TEXT, size=120_000, **options)
    assert 100_000 < path.stat().st_size <= 120_000
    assert Model(path).likeliest(["once", "upon", "a"])[0] == "time"


def test_a_roomy_budget_drops_nothing(tmp_path):
    whole = Model(build_model(tmp_path / "whole", TEXT))
    assert Model(build_model(tmp_path, TEXT, size=10**7)).info.ngrams == whole.info.ngrams


def test_a_budget_too_small_for_the_words_is_refused(tmp_path):
    with pytest.raises(ForetypeError, match="vocabulary alone"):
        build_model(tmp_path, TEXT, size=1000)
    assert [path.name for path in tmp_path.iterdir()] == ["corpus.txt"]
