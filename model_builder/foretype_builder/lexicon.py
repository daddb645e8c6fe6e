"""Which forms become the model's words, and in which case."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from foretype.errors import ForetypeError
from foretype.model.format import LARGEST_VOCABULARY, WordFlag
from foretype.text.caret import LONGEST_WORD
from foretype.text.case import fold
from foretype.text.tokens import END, START, UNKNOWN, is_word
from foretype_builder.arrays import Floats, Ids
from foretype_builder.corpus import Corpus
from foretype_builder.recipe import Recipe
from foretype_builder.word_lists import profane_words, read_frequencies, read_varieties, read_words

# A second cased form (May, New) is kept when it has this share of the word's uses, and this count.
_SECOND_FORM_SHARE, _SECOND_FORM_COUNT = 0.08, 3
_LISTED_SECOND_FORM_SHARE = 0.02


@dataclass(frozen=True)
class Lexicon:
    """The vocabulary of a model that is being built, in the order of its ids."""

    words: list[str]
    keys: list[str]
    ids: dict[str, int]
    flags: NDArray[np.uint8]
    other_variety: Ids


def arrange(words: Iterable[str], recipe: Recipe) -> Lexicon:
    """Sort the words, and flag them by the recipe's lists."""
    ordered = sorted({*words, START, END, UNKNOWN})
    if len(ordered) > LARGEST_VOCABULARY:
        raise ForetypeError(
            f"A model holds at most {LARGEST_VOCABULARY:,} words. Raise --min-word-count."
        )
    key_of = dict(zip(ordered, map(fold, ordered), strict=True))
    ordered.sort(key=key_of.__getitem__)
    ids = {word: place for place, word in enumerate(ordered)}
    blocked, profane = read_words(recipe.block_list), profane_words(recipe)
    stems = [word.lower().removesuffix("'s") for word in ordered]
    flags = np.zeros(len(ordered), np.uint8)
    flags[list(map(is_word, ordered))] = WordFlag.WORD
    flags[list(map(blocked.__contains__, stems))] = 0
    flags[list(map(profane.__contains__, stems))] |= np.uint8(WordFlag.PROFANE)
    flags[[word[0].isupper() for word in ordered]] |= np.uint8(WordFlag.CAPITALISED)
    pairs = []
    for spellings in read_varieties(recipe.varieties):
        sides = zip(spellings, (WordFlag.AMERICAN, WordFlag.BRITISH), strict=True)
        found = [(ids[word], flag) for word, flag in sides if word in ids and is_word(word)]
        for place, flag in found:
            flags[place] |= np.uint8(flag)
        if len(found) == 2:
            pairs.append([place for place, _ in found])
    keys = [key_of[word] for word in ordered]
    return Lexicon(ordered, keys, ids, flags, np.array(pairs, np.int32).reshape(-1, 2))


def choose_words(corpus: Corpus, recipe: Recipe, min_count: int) -> tuple[Lexicon, Ids, Floats]:
    """The lexicon; the ids that the corpus's forms count as, inside a sentence and opening one;
    and the frequencies that the word list gives."""
    listed = read_frequencies(recipe.word_list)
    listed_forms = _by_lower_case(word for word in listed if is_word(word))
    blocked = read_words(recipe.block_list)
    inside = dict(zip(corpus.forms, corpus.counts[:, 0].tolist(), strict=True))

    # The forms that differ only in case are one word, and are admitted or refused together.
    lowers = [form.lower() for form in corpus.forms]
    numbers: dict[str, int] = {}
    word_of_form = np.array([numbers.setdefault(lower, len(numbers)) for lower in lowers])
    is_attested = np.bincount(word_of_form, corpus.counts.sum(axis=1)) >= min_count
    is_closed = recipe.word_list is not None and recipe.min_word_count is None
    admitted = _by_lower_case(
        form
        for form, lower, attested in zip(
            corpus.forms, lowers, is_attested[word_of_form].tolist(), strict=True
        )
        if lower in listed_forms
        or (attested and len(form) <= LONGEST_WORD and not (is_closed and is_word(form)))
    )
    cased = {
        lower: _cased_forms(admitted.get(lower, ()), listed_forms.get(lower, ()), inside)
        for lower in admitted.keys() | listed_forms.keys()
        if lower.removesuffix("'s") not in blocked
    }
    lexicon = arrange((form for forms in cased.values() for form in forms), recipe)

    ids, unknown = lexicon.ids, [UNKNOWN]
    usual = np.array([ids[cased.get(lower, unknown)[0]] for lower in lowers], np.int32)
    exact = np.array([ids.get(form, -1) for form in corpus.forms], np.int32)
    form_ids = np.column_stack([np.where(exact < 0, usual, exact), usual])
    for form in np.flatnonzero(form_ids[:, 0] != usual).tolist():
        if corpus.forms[form][1:] != lowers[form][1:]:
            form_ids[form, 1] = exact[form]
    pooled = np.arange(len(ids), dtype=np.int32)
    pooled[lexicon.other_variety[:, 1]] = lexicon.other_variety[:, 0]

    frequencies = np.zeros(len(ids))
    for word, frequency in listed.items():
        if frequency and (forms := cased.get(word.lower())):
            uses = [inside.get(form, 0) + 0.5 for form in forms]
            for each, use in zip(forms, uses, strict=True):
                frequencies[pooled[ids[each]]] += frequency * use / sum(uses)
    return lexicon, pooled[form_ids], frequencies


def _by_lower_case(forms: Iterable[str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for form in forms:
        groups[form.lower()].append(form)
    return groups


def _cased_forms(
    seen: Sequence[str], listed: Sequence[str], inside: Mapping[str, int]
) -> list[str]:
    """The forms of one word that the model keeps, the usual one first."""
    if len(seen) == 1 and not listed and inside[seen[0]]:
        return [seen[0]]
    # Where a list has only `London` or `I`, the small letter is a slip however common it is.
    forms = {*listed, *(form for form in seen if not (listed and form.islower()))}
    ranked = sorted(forms, key=lambda form: (inside.get(form, 0), form), reverse=True)
    total = sum(inside.get(form, 0) for form in ranked)
    if total < _SECOND_FORM_COUNT and listed:
        return [next(form for form in ranked if form in listed)]
    if not total:
        word = ranked[0]
        return [word if word[1:] != word[1:].lower() or word.split("'")[0] == "I" else word.lower()]
    return ranked[:1] + [
        form
        for form in ranked[1:]
        if inside.get(form, 0)
        >= max(
            _SECOND_FORM_COUNT,
            total * (_LISTED_SECOND_FORM_SHARE if form in listed else _SECOND_FORM_SHARE),
        )
        or (form in listed and form.islower())
    ]
