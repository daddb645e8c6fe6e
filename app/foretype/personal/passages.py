"""Text as the n-grams that may be learned from it: without secrets, and in the words' own case."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, Protocol

from foretype.personal.counts import CONTEXT_LENGTH, NGram, tokens_of
from foretype.personal.secrets import public_chunks
from foretype.text.case import is_shouted
from foretype.text.tokens import END, OPEN_QUOTE, START, Tokenizer, is_word, opens_sentence

_NGRAMS_WITH_A_TOKEN = (CONTEXT_LENGTH + 1) ** 2
_LOOK_BEHIND = 400


class Lexicon(Protocol):
    """What learning needs to know of the model."""

    def usual_form(self, word: str) -> str | None:
        """The word if the model has it in this case, else in its commonest, else None."""

    def likely_meant(self, word: str) -> str | None:
        """A confident correction of a word that the model lacks."""


class Sighting(NamedTuple):
    """One use of a word that the model lacks."""

    form: str
    case_is_guess: bool


@dataclass
class Passage:
    ngrams: list[NGram] = field(default_factory=list)
    """In the order of the text, the empty context's included."""
    sightings: list[Sighting] = field(default_factory=list)
    strangers: dict[str, list[int]] = field(default_factory=dict)
    """Where in `ngrams` each word that the model lacks comes in, if only as context, by key."""
    tokens: int = 0

    def ngrams_with(self, keys: Iterable[str]) -> dict[NGram, set[str]]:
        """The n-grams that name any of these strangers, and which they name."""
        found: dict[NGram, set[str]] = {}
        for key in keys:
            for start in self.strangers[key]:
                for ngram in self.ngrams[start : start + _NGRAMS_WITH_A_TOKEN]:
                    if key in ngram and key in tokens_of(ngram):
                        found.setdefault(ngram, set()).add(key)
        return found


class PassageReader:
    def __init__(self, tokenizer: Tokenizer, lexicon: Lexicon) -> None:
        self._tokenizer = tokenizer
        self._usual_form = lru_cache(1 << 16)(lexicon.usual_form)
        self._settled: dict[str, tuple[str, str]] = {}
        """The stored form and key of each known token whose case is the same wherever it stands."""

    def read(self, text: str, before: str = "", context_length: int = CONTEXT_LENGTH) -> Passage:
        """The n-grams of `text`, whose contexts may take in a few tokens of `before`."""
        *earlier, open_line = (before[-_LOOK_BEHIND:] + ".").splitlines()
        open_line, previous_line = open_line[:-1], "".join(earlier[-1:])
        # Read as one, since a cue before the text can mark a secret within it.
        known = len(self._tokens(open_line, previous_line))
        tokens = self._tokens(open_line + text, previous_line)
        keys = [START, *(START if token == END else token.lower() for token in tokens[:known])]
        passage = Passage()
        for token in tokens[:known][-CONTEXT_LENGTH:]:
            if is_word(token) and self._usual_form(token) is None:
                passage.strangers[token.lower()] = [0]
        # An empty key ends a context, as START does.
        context = ["", "", "", *keys[-CONTEXT_LENGTH:]]
        if keys[-1] != START and context_length < min(len(keys), CONTEXT_LENGTH):
            context[-context_length - 1] = ""
        self._count(tokens[known:], context, passage)
        return passage

    def _tokens(self, text: str, previous_line: str) -> list[str]:
        tokens: list[str] = []
        for line in text.splitlines(keepends=True):
            chunks = public_chunks(line, previous_line, self._usual_form)
            tokens += chain.from_iterable(map(self._tokenizer.chunk_tokens, chunks))
            if line.splitlines()[0] != line:
                tokens.append(END)
            previous_line = line if chunks else previous_line
        return tokens

    def _count(self, tokens: list[str], context: list[str], passage: Passage) -> None:
        """Spelt out for a context of three, as an import spends most of its time here."""
        add, settled = passage.ngrams.append, self._settled
        third, second, first = context[-3:]
        for token in tokens:
            if token == END:
                if first == START:
                    continue
                stored, key = END, START
            else:
                stored, key = settled.get(token) or self._form(token, second, first, passage)
            add(ngram := f"\t{stored}")
            if first:
                add(ngram := first + ngram)
                if second and first != START:
                    add(ngram := f"{second} {ngram}")
                    if third and second != START:
                        add(f"{third} {ngram}")
            third, second, first = second, first, key
        passage.tokens = len(tokens)

    def _form(self, token: str, second: str, first: str, passage: Passage) -> tuple[str, str]:
        """How a token is stored as a follower, and as context."""
        key = token.lower()
        usual = self._usual_form(token) if is_word(token) else token
        owes_capital = (
            token[1:] == key[1:] != "" and token != key and _may_take_capital(second, first)
        )
        if usual is None:
            passage.strangers.setdefault(key, []).append(len(passage.ngrams))
            passage.sightings.append(Sighting(token, owes_capital or is_shouted(token)))
            return key, key
        if token == key:
            self._settled[token] = usual, key
            return usual, key
        if owes_capital or (len(token) == 1 and _may_take_capital(second, first)):
            return self._usual_form(key) or usual, key
        return usual if is_shouted(token) else token, key


def _may_take_capital(second: str, first: str) -> bool:
    """Whether a capital here tells nothing: at the start of a sentence, quotation or list item."""
    if first in ("", ":", "…", OPEN_QUOTE) or opens_sentence((second, first)):
        return True
    return (second == START or first == ")") and not is_word(first)
