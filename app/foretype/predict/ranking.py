"""From a mix and the letters typed so far to the list that the writer sees."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np

from foretype.language.harm import EVER_HELD
from foretype.model.format import Vector
from foretype.model.reader import Model
from foretype.model.vocabulary import WordFlag
from foretype.personal.words import PersonalWords
from foretype.predict.case_evidence import CaseEvidence, CaseEvidences
from foretype.predict.filters.variety import Variety
from foretype.predict.filters.word_filter import WordFilter
from foretype.predict.forms.elisions import Elisions
from foretype.predict.mixing import Mix
from foretype.predict.sources.source import Context
from foretype.predict.spelling.correct_words import CorrectWords
from foretype.predict.spelling.sound_alikes import SoundAlikes
from foretype.predict.spelling.speller import Speller
from foretype.predict.spelling.splitting import Splitter
from foretype.predict.suggestion import Origin, Suggestion
from foretype.text.case import fold, keeps_marks, lower, match_case, upper

_LETTER_OF_NEW_WORD = 0.09
"""The chance of each letter of a word that nobody has seen."""
_TAKES_CLITIC = 0.01
"""The chance that a word is followed by a clitic, such as the possessive."""
_LIKELY = 0.0004
"""Before the first letter, words less likely than this are looked at only if the list is short."""
_PROBABLY_MISSED = 0.5
"""A word that was passed over comes back once it is this likely."""
_NEARLY_BEST = 3
_MOST_REJECTED = 60
"""How many unfit words are skipped before a list is left short."""

type Candidate = tuple[float, str, int | None]
"""A score (negated, so that the best sorts first), a word, and its id if the model has it."""


@dataclass(slots=True)
class Place:
    """Where a word is being written, and what has been offered there so far."""

    mix: Mix
    context: Context
    is_silent: bool
    """Whether no word is offered before its first letter."""
    lists: dict[str, list[str]] = field(default_factory=dict)
    """The words that were listed for each run of letters that was typed."""


class Ranker:
    """Picks the best words of a mix that fit the typed letters, corrections included."""

    def __init__(
        self,
        model: Model,
        personal: PersonalWords,
        word_filter: WordFilter,
        variety: Variety,
        speller: Speller,
        *,
        flexible_spelling: bool,
        skip_passed_over: bool,
    ) -> None:
        self._vocabulary = vocabulary = model.vocabulary
        self._correct_words, self._splitter = (
            CorrectWords(model, personal, speller.unseen_forms),
            Splitter(model),
        )
        self._sound_alikes = SoundAlikes(model)
        self._filter = word_filter
        self._harm_kinds = word_filter.restraint.kinds
        self._language = model.language
        self._elisions = Elisions(model, self._is_harmless)
        self._unseen = speller.unseen_forms
        self._other_spelling = variety.other_spelling
        self._speller = speller
        self._flexible_spelling = flexible_spelling
        self._skip_passed_over = skip_passed_over
        self._not_words = np.flatnonzero(vocabulary.flags & int(WordFlag.WORD) == 0)
        self._cases = CaseEvidences(vocabulary, word_filter.mask)

    def rank(self, place: Place, typed: str, k: int) -> list[Suggestion]:
        """The `k` best words for `typed`, which is in its normal form."""
        listed = place.lists[typed] = []
        if place.is_silent and not typed:
            return []
        language, opens_sentence = self._language, place.context.opens_sentence
        letters = self._as_stored(typed) if language.capitals else typed
        candidates, mass, corrected = self._candidates(place, typed, fold(letters), k)
        if self._skip_passed_over:
            candidates = _passed_over_last(candidates, place, typed, k, mass)
        has_marks = not typed.isascii() or "'" in typed
        shouts = place.context.is_shouting and typed == typed.upper()
        found: dict[str, Suggestion] = {}
        for score, word, word_id in islice(candidates, k + _MOST_REJECTED):
            if has_marks and word not in corrected and not keeps_marks(word, letters):
                continue
            text = (
                upper(word, language)
                if shouts
                else match_case(word, typed, language, opens_sentence)
            )
            # The word as typed is listed only first, where picking it by reflex changes nothing.
            # In a lower row it would waste space.
            if text in found or (text == typed and found):
                continue
            if not (self._allows(word, word_id) or self._allows_term(word, place.mix)):
                continue
            if self._harm_kinds(word) & EVER_HELD and self._holds_back(word, place, typed, listed):
                continue
            listed.append(word)
            origin = Origin.CORRECTION if word in corrected else place.mix.origin(word, word_id)
            found[text] = Suggestion(text, min(1.0, -score / mass), origin)
            if len(found) == k:
                break
        suggestions = list(found.values())
        first = suggestions[0].text if found else ""
        if (
            typed
            and not _extends(first, typed)
            and self._correct_words.includes(typed, place.mix, first)
        ):
            confidence = min(1.0, place.mix.score_of(typed) / mass) if mass else 1.0
            as_typed = Suggestion(typed, confidence, Origin.CORPUS)
            suggestions = self._led_by_typed_letters(suggestions, as_typed, listed, place.mix)
        if typed.lower() in self._sound_alikes.others and self._flexible_spelling and suggestions:
            self._add_sound_alike(place, typed, suggestions, mass)
        del suggestions[k:], listed[k:]
        return suggestions

    def respell(self, place: Place, word: str, k: int) -> list[str]:
        """Corrections for a word that is finished, and wrong."""
        mix, found = place.mix, self._corrections(place, word, 0.0, 2 * k)
        # The speller leaves out the words that only add a letter to the end, or a mark.
        longer = (each for _, each, _ in self._completions(mix, fold(word), self._cases.none)[0])
        near = [each for each in islice(longer, k) if len(fold(each)) <= len(word) + 1]
        term = [each for each, _ in found[:1] if mix.has_term(each)]
        words = [*term, self._filter.likely_meant(word), *near[:1], *(each for each, _ in found)]
        fit: list[str] = []
        for each in words:
            is_allowed = each and (self._allows(each) or self._allows_term(each, mix))
            if each and is_allowed and not self._holds_back(each, place, word, fit):
                fit.append(each)
        cased = (match_case(each, word, self._language) for each in fit)
        return [each for each in dict.fromkeys(cased) if each != word][:k]

    def _is_harmless(self, word: str) -> bool:
        return not self._harm_kinds(word) & EVER_HELD

    def _add_sound_alike(
        self, place: Place, typed: str, suggestions: list[Suggestion], mass: float
    ) -> None:
        """It goes in by its score, but never first: what was typed is a correct word."""
        listed = place.lists[typed]
        word, score = self._sound_alikes.best(typed, place.mix)
        if not score or word in listed or not self._allows(word):
            return
        if not self._holds_back(word, place, typed, listed):
            confidence = score / (mass + score)
            row = 1 + sum(each.confidence > confidence for each in suggestions[1:])
            text = match_case(word, typed, self._language)
            suggestions.insert(row, Suggestion(text, confidence, Origin.CORRECTION))
            listed.insert(row, word)

    def _holds_back(self, word: str, place: Place, typed: str, above: list[str]) -> bool:
        is_best = all(self._harm_kinds(each) & EVER_HELD for each in above)
        return not self._filter.restraint.offers(word, place.context, typed, is_best=is_best)

    def _allows(self, word: str, word_id: int | None = None) -> bool:
        if word_id is None and " " in word:
            return all(map(self._filter.allows, word.split()))
        if word_id is None and self._elisions.ids:
            elided, _, rest = word.partition("'")
            word = rest if rest and elided in self._elisions.ids else word
        return self._filter.allows(word, word_id)

    def _allows_term(self, word: str, mix: Mix) -> bool:
        return mix.has_term(word) and self._filter.allows_term(word)

    def _as_stored(self, typed: str) -> str:
        """The letters to look for, where capitals are irregular: Turkish `IŞ` begins `ışık`."""
        small = lower(typed, self._language)
        return small if self._vocabulary.prefix_range(fold(small)) else typed

    def _led_by_typed_letters(
        self, suggestions: list[Suggestion], as_typed: Suggestion, listed: list[str], mix: Mix
    ) -> list[Suggestion]:
        """For a correct word: only the word itself or a completion of it may come first."""
        rows = list(zip(listed, suggestions, strict=True))
        leaders = [row for row in rows if _extends(row[1].text, as_typed.text)]
        word = as_typed.text.removesuffix("'")
        if self._filter.allows(word) or self._allows_term(word, mix):
            leaders.append((as_typed.text, as_typed))
        # A blocked or profane word can't lead, and with nothing to lead the list stays empty.
        leader = max(leaders, key=lambda row: row[1].confidence, default=None)
        rows = [leader, *(row for row in rows if row[1].text != leader[1].text)] if leader else []
        listed[:] = [word for word, _ in rows]
        return [suggestion for _, suggestion in rows]

    def _corrections(
        self, place: Place, typed: str, exact_mass: float, limit: int
    ) -> list[tuple[str, float]]:
        """Other words, and other ways to space the letters, best first."""
        mix = place.mix
        found = self._speller.corrections(
            typed, mix.scores, mix.unknown_like, exact_mass, limit, mix.terms_like
        )
        if (found or not exact_mass) and not self._correct_words.includes(typed, mix):
            found += self._splitter.splits(typed, place.context.spelled_out, mix.scores)
            found.sort(key=lambda correction: -correction[1])
        return found

    def _candidates(
        self, place: Place, typed: str, key: str, k: int
    ) -> tuple[Iterator[Candidate], float, dict[str, float]]:
        """The words in order, the sum of their scores, and those of them that are corrections."""
        mix, case = place.mix, self._cases.of(typed, place.context)
        ranked, mass = self._completions(mix, key, case) if key else self._next_words(mix)
        unknown = {
            word: s * case.of(word) for word, s in mix.unknown_completions(key, mass).items()
        }
        if "'" in typed:
            for form, stem in self._correct_words.with_clitics(typed, mix).items():
                unknown.setdefault(form, _TAKES_CLITIC * mix.score_of(stem))
        elif self._elisions.ids and not place.context.before.endswith(("'", "’")):
            for pair, score in self._elisions.completions(key, mix.scores).items():
                unknown[pair] = score * case.word
        if self._unseen.are_made:
            for form, score in self._unseen.completions(typed, key, self._is_harmless).items():
                unknown.setdefault(form, score * case.of(form))
        mass += sum(unknown.values())
        pinned = self._pinned(place, typed, k, unknown) if mass else []

        corrected: dict[str, float] = {}
        if self._flexible_spelling and key:
            found = self._corrections(place, typed, mass / case.word, k + 2)
            corrected = {word: score * case.of(word) for word, score in found}
        if corrected:
            # If the letters spell one of the best few completions, no correction passes that word.
            best = list(islice(ranked, _NEARLY_BEST))
            for count, (_, word, _) in enumerate(best, 1):
                if fold(word) == key and case.of(word) == 1:
                    pinned += best[:count]
                    break
            ranked = chain(best, ranked)
        if unknown or corrected:
            others: list[Candidate] = [(-s, w, None) for w, s in (unknown | corrected).items()]
            ranked = _merged(ranked, others)
        unseen = mix.scores.item(self._vocabulary.unknown) * _LETTER_OF_NEW_WORD ** len(key)
        return chain(pinned, ranked), mass + sum(corrected.values()) + unseen, corrected

    def _completions(
        self, mix: Mix, key: str, case: CaseEvidence
    ) -> tuple[Iterator[Candidate], float]:
        ids = self._vocabulary.prefix_range(key)
        scores = mix.scores[ids.start : ids.stop] * case.by_id[ids.start : ids.stop]
        return self._best_first(mix, scores, ids), float(np.add.reduce(scores))

    def _next_words(self, mix: Mix) -> tuple[Iterator[Candidate], float]:
        def candidates() -> Iterator[Candidate]:
            is_likely = mix.scores > _LIKELY * mix.total
            ids = is_likely.nonzero()[0]
            yield from self._best_first(mix, mix.scores[ids] * self._filter.mask[ids], ids.tolist())
            others = mix.scores * self._filter.mask * ~is_likely
            yield from self._best_first(mix, others, range(len(others)))

        not_words = float(np.add.reduce(mix.scores[self._not_words]))
        return candidates(), max(0.0, mix.total - not_words - sum(mix.unknown.values()))

    def _best_first(self, mix: Mix, scores: Vector, ids: Sequence[int]) -> Iterator[Candidate]:
        """Uses `scores` up. For a few words, repeated `argmax` is quicker than `argpartition`."""
        words, left = self._vocabulary.words, scores.data
        while ids and (score := left[index := int(scores.argmax())]) > 0:
            left[index] = 0
            word_id = ids[index]
            # A spelling that the writer has used overrides the variety of their settings.
            other = self._other_spelling.get(word_id)
            if other and other in ids and mix.own_score(other) > mix.own_score(word_id):
                yield -score, words[other], other
            yield -score, words[word_id], word_id

    def _pinned(
        self, place: Place, typed: str, k: int, unknown: dict[str, float]
    ) -> list[Candidate]:
        """These go first if they still fit: the top word of one letter ago, and `mix.first`."""
        if typed and typed[:-1] not in place.lists:
            self.rank(place, typed[:-1], k)
        case, pinned = self._cases.of(typed, place.context), list[Candidate]()
        leader = place.lists[typed[:-1]][:1] if typed and not self._skip_passed_over else []
        for word in [*leader, place.mix.first]:
            if not word or not word.lower().startswith(typed.lower()):
                continue
            if word in unknown:
                pinned.append((-unknown[word], word, None))
            elif (word_id := self._vocabulary.id_of(word)) is not None:
                pinned.append((-place.mix.scores.item(word_id) * case.of(word), word, word_id))
        return pinned


def _extends(text: str, typed: str) -> bool:
    """Whether a suggestion keeps all that was typed, but for its case."""
    return text.startswith(typed) or text.casefold().startswith(typed.casefold())


def _passed_over_last(
    ranked: Iterator[Candidate], place: Place, typed: str, k: int, mass: float
) -> Iterator[Candidate]:
    """Put the words that were listed for fewer letters after the rest, but for a finished word.

    One that the letters now point to takes the last row, in case the writer only missed it.
    """
    passed_over = {word for end in range(len(typed)) for word in place.lists.get(typed[:end], ())}
    last: list[Candidate] = []
    fresh = 0
    for candidate in ranked:
        word = candidate[1]
        is_finished_and_first = not last and word.lower() == typed.lower()
        if (word in passed_over or word == typed) and not is_finished_and_first:
            last.append(candidate)
            continue
        fresh += 1
        if fresh == k > 1 and last and -last[0][0] > _PROBABLY_MISSED * mass:
            yield last.pop(0)
        yield candidate
    yield from last


def _merged(ranked: Iterator[Candidate], others: list[Candidate]) -> Iterator[Candidate]:
    """What `heapq.merge` does, without a set-up that costs a fifth of a keystroke."""
    others.sort(reverse=True)
    for candidate in ranked:
        while others and others[-1][0] < candidate[0]:
            yield others.pop()
        yield candidate
    yield from reversed(others)
