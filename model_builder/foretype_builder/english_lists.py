"""Makes the bundled model's word list and spelling pairs from SCOWL, wordfreq and its corpus.

python -m foretype_builder.english_lists SCOWL_FOLDER CORPUS_FOLDER
"""

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import regex
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract_iter
from wordfreq import get_frequency_dict

from foretype.folders import resource
from foretype.text.case import fold
from foretype.text.tokens import is_word
from foretype_builder.corpus import Corpus
from foretype_builder.recipe import load_recipe
from foretype_builder.word_lists import read_frequencies

# Uses in a billion words, by wordfreq, that a word needs to be taken from each of these.
_LARGE_DICTIONARY, _VARIANT, _ABBREVIATION, _POSSESSIVE, _NAME, _NEW_WORD = (
    150, 300, 700, 500, 300, 250,
)  # fmt: skip
_TYPO_RATIO = 8
"""A word is taken for a slip if one edit gives a dictionary word this many times commoner."""

_BRITISH_TO_AMERICAN = [
    (r"(?<=[iy])s(?=[eia])", "z"),
    (r"our", "or"),
    (r"(?<=[tbrgv])re(?=s?$|[^aeiouds])", "er"),
    (r"(?<=[tbr])r(?=ed|ing)", "er"),
    (r"ll(?=[eio])", "l"),
    (r"(?<=[aeiou])l(?=s?$|ment|ful)", "ll"),
    (r"[ao]e", "e"),
    (r"ence", "ense"),
    (r"ogue", "og"),
    (r"ou(?=l)", "o"),
    (r"^grey", "gray"),
    (r"^scept", "skept"),
    (r"ough", "ow"),
    (r"dgem", "dgm"),
    (r"^ageing", "aging"),
    (r"^aero(?=pl)", "air"),
    (r"^aluminium", "aluminum"),
    (r"^cos(?=[iy])", "coz"),
    (r"^jewellery", "jewelry"),
    (r"^manoeuvr(?:e(?=s?$))?", "maneuver"),
    (r"^moust", "must"),
    (r"^pyj", "paj"),
    (r"^sulph", "sulf"),
]


class Scowl:
    """SCOWL's lists, whose names give a spelling, a kind of word and a size, from 10 to 95."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def words(self, spellings: str, kinds: str = "", size: int = 60) -> set[str]:
        kinds = kinds or "words upper proper-names contractions"
        return {
            word
            for spelling in spellings.split()
            for kind in kinds.split()
            for path in self._folder.glob(f"{spelling}-{kind}.*")
            if int(path.suffix[1:]) <= size
            for word in path.read_text(encoding="utf-8").split()
            if (kind == "contractions" or not word.endswith("'s")) and is_word(word)
        }


def choose(scowl: Scowl, corpus: Corpus, frequency: dict[str, float]) -> set[str]:
    def common(words: Iterable[str], least: float) -> set[str]:
        return {word for word in words if frequency.get(word.lower(), 0) >= least}

    standard = "english american british"
    words = scowl.words(standard) | set(read_frequencies(resource("english/additions.txt")))
    words |= common(scowl.words(standard, size=70), _LARGE_DICTIONARY)
    words |= common(scowl.words("variant_1 british_variant_1"), _VARIANT)
    words |= common(scowl.words(standard, "abbreviations"), _ABBREVIATION)
    words = {word for word in words if len(word) > 1 or word.isupper() or word == "a"}
    words |= set(_well_known(corpus, words, frequency))
    return words | common((word + "'s" for word in words if len(word) > 1), _POSSESSIVE)


def _well_known(corpus: Corpus, words: set[str], frequency: dict[str, float]) -> Iterator[str]:
    """Names and new words that both the world at large and several of our sources use."""
    known = {fold(word) for word in words} | {fold(word) + "s" for word in _PRONOUNS}
    usual = sorted({word.lower() for word in words if frequency.get(word.lower(), 0) > 1000})
    inside = dict(zip(corpus.forms, corpus.counts[:, 0].tolist(), strict=True))
    for form, sources in zip(corpus.forms, corpus.source_counts.tolist(), strict=True):
        uses = frequency.get(lower := form.lower(), 0)
        if uses < _NEW_WORD or len(form) < 3 or not form.isalpha() or fold(form) in known:
            continue
        if form != lower:
            is_name = inside[form] >= max(2, 2 * inside.get(lower, 0))
            if is_name and sources >= 2 and uses >= _NAME:
                yield form
        elif sources >= 4 and inside[form] > inside.get(form.capitalize(), 0):
            near = extract_iter(form, usual, scorer=OSA.distance, score_cutoff=1)
            rivals = (word for word, _, _ in near if word + "s" != form)
            if all(frequency[word] < _TYPO_RATIO * uses for word in rivals):
                yield form


_PRONOUNS = ["he", "she", "that", "there", "here", "what", "who", "where", "how", "everyone"]


def spelling_pairs(scowl: Scowl, words: set[str]) -> Iterator[tuple[str, str]]:
    """Only words that each variety shuns are paired: `check` is not always `cheque`."""
    american, british = scowl.words("american", size=70), scowl.words("british", size=70)
    shared = scowl.words("english") | (american & british)
    american, british = (american & words) - shared, (british & words) - shared
    for word in sorted(british):
        respellings = {word}
        for pattern, replacement in _BRITISH_TO_AMERICAN:
            respellings |= {regex.sub(pattern, replacement, each) for each in respellings}
        partner = min(respellings & american, default="-")
        american.discard(partner)
        yield partner, word
    yield from ((word, "-") for word in sorted(american))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scowl", type=Path)
    parser.add_argument("corpus", type=Path)
    arguments = parser.parse_args()
    scowl = Scowl(arguments.scowl)
    frequency = {word: share * 1e9 for word, share in get_frequency_dict("en").items()}
    with TemporaryDirectory() as scratch:
        corpus = Corpus(
            load_recipe(resource("english/recipe.toml"), arguments.corpus), Path(scratch)
        )
    words = choose(scowl, corpus, frequency)

    rows, seen = [], set()
    for word in sorted(words, key=lambda word: (word.lower(), word)):
        # wordfreq ignores case, so a word's first form carries the figure for all of them.
        uses = 0 if word.lower() in seen else round(frequency.get(word.lower(), 0))
        rows.append(f"{word}\t{uses}" if uses else word)
        seen.add(word.lower())
    _save("words.txt", "A word, and its uses in a billion words.", rows)
    _save("varieties.txt", "American and British.", map("\t".join, spelling_pairs(scowl, words)))


def _save(name: str, title: str, rows: Iterable[str]) -> None:
    header = f"# {title} Made by foretype_builder.english_lists; CC-BY-SA-4.0, see CREDITS.md."
    text = "\n".join([header, *rows, ""])
    resource(f"english/{name}").write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
