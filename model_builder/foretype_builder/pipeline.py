"""The stages of a build, in order: read, choose words, count, smooth, prune, write."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from foretype import __version__
from foretype.errors import ForetypeError
from foretype.model.format import ModelInfo, Smoothing
from foretype.model.reader import Model
from foretype.saving import replacing
from foretype.text.tokens import START
from foretype_builder.arpa import export_arpa, import_arpa
from foretype_builder.arrays import Floats, Ids
from foretype_builder.corpus import Corpus
from foretype_builder.counting import Batch, Counts, Text, count_ngrams
from foretype_builder.lexicon import Lexicon, choose_words
from foretype_builder.progress import progress
from foretype_builder.pruning import Pruner
from foretype_builder.reading import TextFile, find_files, first_bytes
from foretype_builder.recipe import Recipe
from foretype_builder.smoothing import smooth
from foretype_builder.writing import Contents, write_model

SMALL_CORPUS = 1_000_000
"""Up to this many tokens, even the words and n-grams that occur once are kept by default."""

# Measured peaks, in bytes: of the libraries and a block of text; and for each form in the corpus,
# each token of a batch, and each n-gram that is kept.
_FIXED_MEMORY, _FORM_MEMORY, _TOKEN_MEMORY, _NGRAM_MEMORY = 300_000_000, 300, 75, 80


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
    orders = _count(corpus, lexicon, form_ids, replace(recipe, min_count=wanted), scratch)
    recipe = replace(recipe, min_count=tuple(len(order.dropped) for order in orders[1:]))

    with progress("Smoothing and writing", 2) as bar:
        levels = smooth(orders, recipe, lexicon.ids[START], listed)
        bar.update()
        info = _info(recipe, recipe.order, recipe.smoothing)
        contents = Contents(info, lexicon, _frequencies(orders[0], lexicon), levels)
        if recipe.size:
            normalise = recipe.smoothing != Smoothing.STUPID_BACKOFF
            info = _write_within(
                recipe.size, path, contents, Pruner(orders, levels, normalise=normalise)
            )
        else:
            info = write_model(path, contents)
    raised = f"To stay within memory, the minimum counts became {recipe.min_count}. See --memory."
    notes = () if recipe.min_count == wanted else (raised,)
    return Summary(info, corpus.lines, corpus.size, +corpus.skipped, notes)


def _count(
    corpus: Corpus, lexicon: Lexicon, form_ids: Ids, recipe: Recipe, scratch: Path
) -> list[Counts]:
    free = max(recipe.memory - _FIXED_MEMORY - _FORM_MEMORY * len(corpus.forms), recipe.memory // 4)
    capacity = min(free // _TOKEN_MEMORY, 1 << 30)
    blocks, start = corpus.blocks(form_ids), lexicon.ids[START]
    text: Text
    if corpus.size <= capacity:
        text = Batch(blocks, start, weighted=corpus.is_weighted)
    else:
        from foretype_builder.spilling import SpilledText

        text = SpilledText(
            blocks,
            start,
            weighted=corpus.is_weighted,
            capacity=capacity // 2,
            engine_memory=free // 2,
            folder=scratch,
        )
    room = min(free // _NGRAM_MEMORY, 1 << 30)
    return count_ngrams(text, len(lexicon.words), recipe.min_count, room)


def _frequencies(unigrams: Counts, lexicon: Lexicon) -> Floats:
    """A listed word that the corpus lacks counts as a tenth of one use."""
    total = float(unigrams.weights.sum())
    frequencies: Floats = (unigrams.weights / total).clip(0.1 / unigrams.occurrences)
    frequencies[lexicon.other_variety[:, 1]] = frequencies[lexicon.other_variety[:, 0]]
    return frequencies


def _write_within(size: int, path: Path, contents: Contents, pruner: Pruner) -> ModelInfo:
    """How tightly SQLite packs the pages is known only once they are written."""
    write_model(path, replace(contents, levels=pruner.prune(0)))
    least = path.stat().st_size
    if least > size:
        raise ForetypeError(
            f"The vocabulary alone takes {least:,} bytes, which is more than the size asked for. "
            "Raise --size, or --min-word-count."
        )
    budget = int((size - least) * 0.96)
    while True:
        info = write_model(path, replace(contents, levels=pruner.prune(budget)))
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
    contents = Contents(info, lexicon, levels[0].probabilities, levels)
    return Summary(write_model(path, contents), skipped=+skipped)


def _info(recipe: Recipe, order: int, smoothing: str) -> ModelInfo:
    credits = [recipe.credits.strip(), *(source.credit for source in recipe.sources)]
    built = {"builder": f"Foretype {__version__}", **recipe.describe()}
    text = "\n".join(dict.fromkeys(filter(None, credits)))
    return ModelInfo(recipe.language, order, str(smoothing), text, built)
