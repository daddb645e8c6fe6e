"""The quick, rough search that picks the few words worth aligning with care."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from foretype.predict.distribution import Vector
from foretype.predict.spelling.alphabet import Alphabet, Codes, columns, word_starts
from foretype.predict.spelling.sounds import NO_SOUND, VOWEL_SOUND

Ids = NDArray[np.intp]

_BITS = 8
_BLOCK = 128
_COMMON_BLOCKS = 64
_BATCH = 32 * _BLOCK
_LONGEST = 24
_SHORTLIST = 400

# Points of likeness. One is worth about a third of a nat.
W = dict(
    near=6,
    letter=7,
    sound=8,
    stray_sound=6,
    length=2,
    unfinished=24,
    initial=7,
    prior=2.8,
    margin=30,
)


class Index:
    """Finds the words that share the longest subsequences of letters and of sounds with a string.

    For each letter and each family of sounds, a word has one byte that marks where it stands among
    its first eight. The bit-parallel algorithm of Crochemore et al. (2001) then runs on thousands
    of words at a time. Words lie in blocks: the common ones, which are always searched, and then
    the rest in alphabetical order, searched if one in the block opens at all like the string.
    """

    def __init__(self, alphabet: Alphabet, keys: Sequence[str], ids: Ids, unigrams: Vector) -> None:
        self._letter_of = alphabet.letter_of
        self._sound_of = _sound_rows(alphabet)
        self._is_vowel = np.array([s.sound == VOWEL_SOUND for s in alphabet.symbols])
        self._rows = rows = int(self._sound_of.max()) + 1

        by_use = ids[np.argsort(-unigrams[ids], kind="stable")]
        common = _COMMON_BLOCKS * _BLOCK
        ordered = np.concatenate((by_use[:common], np.sort(by_use[common:])))
        self._size = len(ordered)
        self.ids = np.resize(ordered, -(-len(ordered) // _BLOCK) * _BLOCK).astype(np.int32)
        """The vocabulary's id of the word in each slot. Repeats fill up the last block."""
        blocks = len(self.ids) // _BLOCK

        self._marks = np.zeros((rows, blocks, _BLOCK), np.uint8)
        self._facts = np.zeros((4, blocks, _BLOCK), np.uint8)
        self._openings = np.zeros((rows, rows, blocks), np.bool_)
        self._openings[0, 0, :_COMMON_BLOCKS] = True
        # In batches, which keep the peak of memory low and let other threads run.
        batches = [
            self._add(start, alphabet.encode([keys[i] for i in self.ids[start:][:_BATCH].tolist()]))
            for start in range(0, len(self.ids), _BATCH)
        ]
        self._symbols = np.concatenate(batches)
        self._starts = word_starts(self._symbols).astype(np.int32)
        frequency = np.log(unigrams[self.ids].clip(1e-9) / 1e-9)
        self._facts[3] = (W["prior"] * frequency).reshape(blocks, _BLOCK)

    def search(self, typed: Codes) -> tuple[Ids, Codes]:
        """The slots of some hundreds of words like `typed`, and their points for likeness alone."""
        letters = self._letter_of.take(typed).tolist()
        sounds = [row for row in self._sound_of.take(typed).tolist() if row]
        blocks = self._blocks(letters, sounds)
        length, sound_count, initial, frequency = self._facts.take(blocks, axis=1).reshape(4, -1)

        shared = self._shared(letters[: _BITS + 1], blocks)
        heard = self._shared(sounds[: _BITS + 1], blocks)
        # What is left over counts against a word, up to the point where it is just unfinished.
        stray = (sound_count - heard) * W["stray_sound"]
        stray += np.abs(length.view(np.int8) - len(typed)).view(np.uint8) * W["length"]
        likeness = shared * W["letter"] + heard * W["sound"] + W["unfinished"]
        likeness -= np.minimum(
            stray, np.full_like(stray, W["unfinished"])
        )  # 8x quicker than a scalar
        likeness += (shared >= min(len(typed) - 1, _BITS - 1)).view(np.uint8) * W["near"]
        likeness += (initial == letters[0]).view(np.uint8) * W["initial"]

        points = likeness + frequency
        best = np.flatnonzero(points >= max(int(points.max()) - W["margin"], 0))
        slots = blocks.take(best // _BLOCK) * _BLOCK + best % _BLOCK
        real = slots < self._size
        return slots[real], likeness.take(best[real])

    def words(self, slots: Ids, height: int) -> Codes:
        return columns(self._symbols, self._starts.take(slots), height)

    def _blocks(self, letters: list[int], sounds: list[int]) -> Ids:
        first, second, third = [*letters, 0, 0][:3]
        sound, next_sound = [*sounds, 0, 0][:2]
        wanted = self._openings[
            [0, first, first, second, second, sound], [0, 0, second, third, first, next_sound]
        ]
        return np.flatnonzero(wanted.any(axis=0))

    def _shared(self, rows: list[int], blocks: Ids) -> Codes:
        """The length of the longest subsequence that each word has in common with `rows`."""
        unmatched = np.full(len(blocks) * _BLOCK, 0xFF, np.uint8)
        for row in rows:
            marks = self._marks[row].take(blocks, axis=0).ravel()
            marks &= unmatched
            carried = unmatched + marks
            unmatched -= marks
            unmatched |= carried
        return np.bitwise_count(~unmatched)

    def _add(self, first_slot: int, symbols: Codes) -> Codes:
        words = columns(symbols, word_starts(symbols), _LONGEST)
        words *= np.logical_and.accumulate(words != 0)
        slots = first_slot + np.arange(words.shape[1])
        block, place = np.divmod(slots, _BLOCK)
        letters, sounds = self._letter_of.take(words), self._sound_of.take(words)
        sounds = np.take_along_axis(sounds, np.argsort(sounds == 0, axis=0, kind="stable"), axis=0)
        for bit in range(_BITS):
            for rows in (letters[bit], sounds[bit]):
                self._marks[rows, block, place] |= 1 << bit
        counts = np.count_nonzero(letters, axis=0), np.count_nonzero(sounds[:_BITS], axis=0)
        self._facts[:3, block, place] = *counts, letters[0]
        for one, other in ((letters[0], 0), letters[:2], letters[1:3], sounds[:2]):
            self._openings[one, other, block] = True
        return symbols


def _sound_rows(alphabet: Alphabet) -> Codes:
    """Each symbol's family of consonants, numbered on from the letters; 0 if it has none."""
    family = {sound: group for group in alphabet.phonics.families for sound in group}
    rows = {NO_SOUND: 0, VOWEL_SOUND: 0}
    found = [
        rows.setdefault(family.get(symbol.sound, symbol.sound), len(alphabet.letters) + len(rows))
        for symbol in alphabet.symbols
    ]
    return np.array(found, np.uint8)
