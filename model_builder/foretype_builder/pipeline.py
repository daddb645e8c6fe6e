"""The stages of a build, in order: read, choose words, count, smooth, prune, write."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from foretype import __version__
from foretype.errors import ForetypeError
from foretype.model.format import ModelInfo, Smoothing
from foretype.saving import replacing
from foretype.text.tokens import START
from foretype_builder.corpus import Corpus
from foretype_builder.counting import Batch, count_ngrams
from foretype_builder.lexicon import choose_words
from foretype_builder.progress import progress
from foretype_builder.pruning import Pruner
from foretype_builder.recipe import Recipe
from foretype_builder.smoothing import smooth
from foretype_builder.writing import write_model

SMALL_CORPUS = 1_000_000
"""Up to this many tokens, even the words and n-grams that occur once are kept by default."""


@dataclass(frozen=True)
class Summary:
    info: ModelInfo
    lines: int
    tokens: int
    skipped: Counter[str]


def build(recipe: Recipe, output: Path) -> Summary:
    """Build a model. Any file at `output` stays as it is until the new one is whole."""
    with (
        replacing(output) as draft,
        TemporaryDirectory(prefix=".foretype-", dir=draft.parent) as scratch,
    ):
        corpus = Corpus(recipe, Path(scratch))
        usual = 1 if corpus.size <= SMALL_CORPUS else 2
        given = recipe.min_count or (usual,)
        min_counts = (given + given[-1:] * recipe.order)[: recipe.order - 1]
        recipe = replace(recipe, min_count=min_counts)
        lexicon, form_ids, listed = choose_words(corpus, recipe, recipe.min_word_count or usual)
        start = lexicon.ids[START]
        weighted = len({source.weight for source in recipe.sources}) > 1
        batch = Batch(corpus.blocks(form_ids), start, weighted=weighted)
        orders = count_ngrams(batch, len(lexicon.words), min_counts)
        del batch
        levels = smooth(orders, recipe, start, listed)
        frequencies = orders[0].weights + 0.1 * orders[0].weights.sum() / corpus.size
        frequencies /= frequencies.sum()
        pairs = lexicon.other_variety
        frequencies[pairs[:, 1]] = frequencies[pairs[:, 0]]
        credits = "\n".join(filter(None, [recipe.credits, *(s.credit for s in recipe.sources)]))
        info = ModelInfo(
            recipe.language, recipe.order, recipe.smoothing, credits, recipe.describe()
        )
        if recipe.size:
            levels = Pruner(orders, levels, normalise=True).prune(
                int(recipe.size * 0.93) - 3_000_000
            )
        info = write_model(draft, info, lexicon, frequencies, levels)
    return Summary(info, corpus.lines, corpus.size, +corpus.skipped)
