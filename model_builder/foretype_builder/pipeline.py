"""The stages of a build, in order: read, choose words, count, smooth, prune, write."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from foretype import __version__
from foretype.errors import ForetypeError
from foretype.model.format import ModelInfo, Smoothing
from foretype.model.reader import Model
from foretype.saving import replacing
from foretype.text.tokens import START
from foretype_builder.arpa import export_arpa, import_arpa
from foretype_builder.arrays import Floats
from foretype_builder.classes import find_classes
from foretype_builder.corpus import Corpus
from foretype_builder.counting import Counts
from foretype_builder.lexicon import Lexicon, choose_words
from foretype_builder.memory import Budget
from foretype_builder.pruning import Pruner
from foretype_builder.reading import TextFile, find_files, first_bytes
from foretype_builder.recipe import Recipe
from foretype_builder.smoothing import Level, smooth
from foretype_builder.writing import page_bytes, write_model

SMALL_CORPUS = 1_000_000
"""Up to this many tokens, even the words and n-grams that occur once are kept by default."""
CLASSES_SHARE = 0.25
"""Of a size budget, the most that n-grams of classes take."""


@dataclass(frozen=True)
class Summary:
    info: ModelInfo
    lines: int = 0
    tokens: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    notes: tuple[str, ...] = ()


def build(recipe: Recipe, output: Path) -> Summary:
    """Make a model, or an ARPA file if `output` is named as one, from text or from either of those.

    Any file at `output` stays as it is until the new one is whole.
    """
    files = find_files(recipe, output)
    # A slip in one of these should not wait until the whole corpus has been read.
    for path in filter(
        None, (recipe.word_list, recipe.block_list, recipe.profanity_list, recipe.varieties)
    ):
        if not path.exists():
            raise ForetypeError(f"{path} does not exist.")
    with (
        replacing(output) as draft,
        # Beside the output, since the system's temporary folder is often held in memory.
        TemporaryDirectory(prefix=".foretype-", dir=draft.parent) as folder,
    ):
        scratch, wants_arpa = Path(folder), output.suffix.lower() == ".arpa"
        path = scratch / "model.db" if wants_arpa else draft
        head = first_bytes(files[0]) if len(files) == 1 else b""
        if head.startswith(b"SQLite format 3\0") and wants_arpa:
            path, summary = files[0].path, None
        elif b"\\data\\" in head.replace(b"\0", b"") and b"ngram" in head.replace(b"\0", b""):
            summary = _import(files[0], recipe, path)
        else:
            summary = _build(Corpus(files, recipe, scratch), recipe, path, scratch)
        if summary and not wants_arpa:
            return summary
        with closing(Model(path)) as model:
            export_arpa(model, draft)
            return summary or Summary(model.info)


def _build(corpus: Corpus, recipe: Recipe, path: Path, scratch: Path) -> Summary:
    usual = 1 if corpus.size <= SMALL_CORPUS else 2
    given = recipe.min_count or (usual,)
    wanted = (given + given[-1:] * recipe.order)[: recipe.order - 1]
    lexicon, form_ids, listed = choose_words(corpus, recipe, recipe.min_word_count or usual)
    budget, start = Budget(corpus, recipe.memory, scratch), lexicon.ids[START]
    orders = budget.count(form_ids, start, len(lexicon.words), wanted)
    recipe = replace(recipe, min_count=tuple(len(order.dropped) for order in orders[1:]))
    classes = (
        find_classes(lexicon, orders[0], orders[1], recipe.classes) if recipe.classes else None
    )
    frequencies = _frequencies(orders[0], lexicon)
    word_levels = _smoothed(orders, recipe, start, listed)
    if classes:
        start = int(classes.of_word[start])
        min_counts = (1, 1, usual)[: recipe.order - 1]
        orders = budget.count(classes.of_word[form_ids], start, len(classes), min_counts)
        class_levels = _smoothed(orders, recipe, start, np.zeros(0))
    del orders

    def write(room: int) -> ModelInfo:
        for_classes = class_levels(int(room * CLASSES_SHARE)) if classes else []
        for_words = word_levels(room - page_bytes(for_classes))
        info = _info(recipe, recipe.order, recipe.smoothing)
        return write_model(path, info, lexicon, frequencies, for_words, classes, for_classes)

    info = _write_within(recipe.size, path, write) if recipe.size else write(0)
    raised = f"To stay within memory, the minimum counts became {recipe.min_count}. See --memory."
    notes = () if recipe.min_count == wanted else (raised,)
    return Summary(info, corpus.lines, corpus.size, +corpus.skipped, notes)


def _smoothed(
    orders: list[Counts], recipe: Recipe, start: int, listed: Floats
) -> Callable[[int], list[Level]]:
    """Gives the levels that fit in so many bytes, or all of them if the recipe sets no size."""
    levels = smooth(orders, recipe, start, listed)
    if not recipe.size:
        return lambda _: levels
    return Pruner(orders, levels, normalise=recipe.smoothing != Smoothing.STUPID_BACKOFF).prune


def _frequencies(unigrams: Counts, lexicon: Lexicon) -> Floats:
    """A listed word that the corpus lacks counts as a tenth of one use."""
    total = float(unigrams.weights.sum())
    frequencies: Floats = (unigrams.weights / total).clip(0.1 / unigrams.occurrences)
    frequencies[lexicon.other_variety[:, 1]] = frequencies[lexicon.other_variety[:, 0]]
    return frequencies


def _write_within(size: int, path: Path, write: Callable[[int], ModelInfo]) -> ModelInfo:
    """How tightly SQLite packs the pages is known only once they are written."""
    write(0)
    least = path.stat().st_size
    if least > size:
        raise ForetypeError(
            f"The vocabulary alone takes {least:,} bytes, which is more than the size asked for. "
            "Raise --size, or --min-word-count."
        )
    budget = int((size - least) * 0.96)
    while True:
        info = write(budget)
        excess = path.stat().st_size - size
        if excess <= 0:
            return info
        budget -= excess + size // 1000


def _import(file: TextFile, recipe: Recipe, path: Path) -> Summary:
    kept = ("sources", "folder", "language", "word_list", "block_list", "profanity_list", "credits")
    if recipe != Recipe(**{name: getattr(recipe, name) for name in kept}):
        raise ForetypeError(
            "An ARPA file is imported as it is. Of the options, only --language, --credits and "
            "the word, block and profanity lists apply to it."
        )
    skipped: Counter[str] = Counter()
    lexicon, levels = import_arpa(file, recipe, skipped)
    info = _info(recipe, len(levels), "imported")
    info = write_model(path, info, lexicon, levels[0].probabilities, levels)
    return Summary(info, skipped=+skipped)


def _info(recipe: Recipe, order: int, smoothing: str) -> ModelInfo:
    credits = [recipe.credits.strip(), *(source.credit for source in recipe.sources)]
    built = {"builder": f"Foretype {__version__}", **recipe.describe()}
    text = "\n".join(dict.fromkeys(filter(None, credits)))
    return ModelInfo(recipe.language, order, str(smoothing), text, built)
