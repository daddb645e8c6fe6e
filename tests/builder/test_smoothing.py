import random
from collections import Counter, defaultdict

import numpy as np
import pytest

from foretype.model.reader import Model
from foretype.text.tokens import END, START
from tests.support import build_model, zipf_text

ONE_PROBABILITY = 0.07
"""The most that rounding to 8 bits moves a probability above one in 100,000."""
SUM = 0.02


def textbook_kneser_ney(text, order):
    """Chen and Goodman's interpolated modified Kneser-Ney, written for clarity."""
    raw = Counter()
    for line in text.splitlines():
        tokens = (START, *line.split(), END)
        for length in range(1, order + 1):
            raw.update(tokens[i : i + length] for i in range(len(tokens) - length + 1))
    preceded = Counter(ngram[1:] for ngram in raw)
    followers, n = defaultdict(dict), Counter()
    for ngram, count in raw.items():
        if ngram != (START,):
            count = count if len(ngram) == order or ngram[0] == START else preceded[ngram]
            followers[ngram[:-1]][ngram[-1]] = count
            n[len(ngram), count] += 1

    def discount(length, count):
        k, y = min(count, 3), n[length, 1] / (n[length, 1] + 2 * n[length, 2])
        return count and k - (k + 1) * y * n[length, k + 1] / n[length, k]

    def probability(context, word):
        lower = probability(context[1:], word) if context else 1 / (len(followers[()]) + 1)
        if not (seen := followers.get(context)):
            return lower
        count, length = seen.get(word, 0), len(context) + 1
        spare = sum(discount(length, each) for each in seen.values())
        return (count - discount(length, count) + spare * lower) / sum(seen.values())

    return probability


def contexts_in(text, length, count=60):
    generator = random.Random(1)
    for line in generator.choices(text.splitlines(), k=count):
        tokens = (START, *line.split())
        yield tokens[: generator.randint(1, len(tokens))][-length:]


def test_kneser_ney_is_the_textbook_one(tmp_path):
    text = zipf_text(1500)
    model, expected = Model(build_model(tmp_path, text, order=3)), textbook_kneser_ney(text, 3)
    for context in contexts_in(text, 2):
        for word in (*text.split()[:8], END, model.likeliest(context)[0]):
            assert model.probability(context, word) == pytest.approx(
                expected(context, word), rel=ONE_PROBABILITY
            )


def test_dropping_singletons_leaves_the_rest_their_own_shares(tmp_path):
    """The discounts and totals are still those of the whole text."""
    text = zipf_text(1500)
    whole = Model(build_model(tmp_path / "whole", text, order=3))
    pruned = Model(build_model(tmp_path / "pruned", text, order=3, min_count=(1, 2)))
    assert pruned.info.ngrams[2] < whole.info.ngrams[2] / 2
    assert np.array_equal(pruned.probabilities(["wa"]), whole.probabilities(["wa"]))


def test_stupid_backoff_by_hand(tmp_path):
    model = Model(build_model(tmp_path, "a b c\na b d\na b d\nx b e", smoothing="stupid-backoff"))
    assert model.probability(["a", "b"], "d") == pytest.approx(2 / 3, rel=0.02)
    assert model.probability(["a", "b"], "e") == pytest.approx(0.4 * 1 / 4, rel=0.04)
    assert model.probability(["a", "b"], "x") == pytest.approx(0.4 * 0.4 * 1 / 16, rel=0.02)


def test_add_k_by_hand(tmp_path):
    model = Model(build_model(tmp_path, "a b\na b\na c", smoothing="add-k", add_k=0.5, order=2))
    # Five tokens can come next: a, b, c, END and UNKNOWN. Nine did.
    unigram = (2 + 0.5) / (9 + 0.5 * 5)
    assert model.probability([], "b") == pytest.approx(unigram)
    assert model.probability(["a"], "b") == pytest.approx((2 + 2.5 * unigram) / 5.5, rel=0.02)


@pytest.mark.parametrize("smoothing", ["kneser-ney", "add-k"])
@pytest.mark.parametrize(
    "options",
    [{"order": 2}, {"order": 10}, {"min_count": (2, 3)}, {"size": 70_000}, {"classes": 12}],
    ids=str,
)
def test_probabilities_sum_to_one(tmp_path, smoothing, options):
    text = zipf_text(1500)
    model = Model(build_model(tmp_path, text, smoothing=smoothing, **options))
    for context in (*contexts_in(text, 9), ("never", "seen"), ()):
        assert model.probabilities(context).sum() == pytest.approx(1, abs=SUM)
