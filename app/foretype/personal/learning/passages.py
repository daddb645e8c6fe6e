"""Text as the tokens that may be learned from it: without secrets, and in the words' own case."""

from collections.abc import Callable, Sequence
from itertools import chain

from foretype.language.phrasing import phrasing_of
from foretype.personal.learning.dictionary import Dictionary
from foretype.personal.learning.secrets import Expecting, ScreenedLine, SecretScreen
from foretype.personal.store.counts import CONTEXT_LENGTH
from foretype.personal.store.passage import ENDS, LINE_BREAK, Passage, Sighting, context_key
from foretype.text.case import is_shouted
from foretype.text.tokens import END, INITIAL, OPEN_QUOTE, START, Tokenizer, is_word, opens_sentence

LOOK_BEHIND = 2000
"""How many characters before a text are searched for a cue that marks a secret in it."""

type Mask = Callable[[str], str]
"""Replaces each word that must not be learned. It keeps the numbers of lines and of chunks."""


class PassageReader:
    """Turns text into a `Passage`: removes its secrets, tokenises it, and decides each case."""

    def __init__(self, tokenizer: Tokenizer, dictionary: Dictionary) -> None:
        self.secrets = SecretScreen(tokenizer, dictionary)
        self._tokenizer = tokenizer
        self._usual_form = dictionary.usual_form
        self._opening_form = dictionary.opening_form
        courtesies = str(tokenizer.language.topic("secrets").get("courtesies", "")).split()
        self._sign_offs = frozenset(courtesies) - phrasing_of(tokenizer.language).greetings
        self._fixed_forms: dict[str, str] = {}
        """The stored form of each known token whose case is the same wherever it stands."""

    def stream(self) -> PassageStream:
        return PassageStream(self)

    def read(
        self,
        text: str,
        before: str = "",
        context_length: int = CONTEXT_LENGTH,
        mask: Mask | None = None,
    ) -> Passage:
        """The tokens of `text`, with at most `context_length` of `before` as their context."""
        stream = self.stream()
        stream.skip(before[-LOOK_BEHIND:])
        return stream.read(text, context_length, mask=mask)

    def read_screened(self, text: str, before: str, context_length: int) -> Passage:
        """Like `read`, for text whose secrets have already been removed."""
        earlier, lines = before.splitlines(keepends=True), (before + text).splitlines(keepends=True)
        start = len(self.tokens(earlier, [line.split() for line in earlier]))
        tokens = self.tokens(lines, [line.split() for line in lines])
        return self.passage(tokens, start, context_length)

    def tokens(self, lines: list[str], chunks: Sequence[Sequence[str]]) -> list[str]:
        """END, and then the tokens of the lines, given each one's screened chunks."""
        tokens = [END]
        for line, its_chunks in zip(lines, chunks, strict=True):
            tokens += chain.from_iterable(map(self._tokenizer.chunk_tokens, its_chunks))
            if not its_chunks or _last_line(line[-1]):
                continue
            if tokens[-1] != END:
                tokens.append(END + LINE_BREAK)
            elif (ending := END + its_chunks[-1][-1] + LINE_BREAK) in ENDS:
                tokens[-1] = ending
        return tokens

    def passage(self, tokens: list[str], start: int, context_length: int) -> Passage:
        """The passage for `tokens[start:]`. The tokens before `start` are only its context."""
        passage = Passage()
        for token in map(tokens.__getitem__, range(start - 1, -1, -1)):
            if len(passage.context) >= (CONTEXT_LENGTH if token in ENDS else context_length):
                break
            if token not in ENDS or passage.context[:1] != [START]:
                passage.context.insert(0, context_key(self._without_initials(token)))
            if is_word(token) and self._usual_form(token) is None:
                passage.unknown_keys.add(token.lower())
        fixed_form = self._fixed_forms.get
        passage.tokens = [
            fixed_form(token) or self._stored_form(tokens, place, passage)
            for place, token in enumerate(tokens[start:], start)
            if token not in ENDS or tokens[place - 1] not in ENDS
        ]
        return passage

    def _stored_form(self, tokens: list[str], place: int, passage: Passage) -> str:
        """The form to store for one token. An unknown word is also noted in `passage`."""
        token = tokens[place]
        key = token.lower()
        usual = self._usual_form(token) if is_word(token) else self._without_initials(token)
        if usual and (token == key or usual == self._usual_form(key) == token):
            self._fixed_forms[token] = usual
            return usual
        is_capital_by_position = (
            token != key and token[1:] == key[1:] and _may_take_capital(tokens, place)
        )
        if usual is None:
            passage.unknown_keys.add(key)
            is_guess = is_capital_by_position and not self._follows_sign_off(tokens, place)
            passage.sightings.append(Sighting(token, is_guess or is_shouted(token)))
            return key
        if is_capital_by_position:
            following = tokens[place + 1] if place + 1 < len(tokens) else None
            return self._opening_form(token, following)
        return usual if is_shouted(token) else token

    def _follows_sign_off(self, tokens: list[str], place: int) -> bool:
        """Whether a token opens the line under `Kind regards,`, where a capital marks a name."""
        *earlier, ending = (token.lower() for token in tokens[max(0, place - 3) : place])
        return ending == END + LINE_BREAK and not self._sign_offs.isdisjoint(earlier)

    def _without_initials(self, token: str) -> str:
        """Replace initials such as `j.r.r.` with a placeholder.

        They may identify someone, and as they are no word, the writer could not list or forget
        them.
        """
        is_dotted = token[0].isalpha() and token[-1] == "."
        return INITIAL if is_dotted and self._usual_form(token) is None else token


class PassageStream:
    """A reader for one document in pieces. A cue in one piece still hides a secret in the next."""

    def __init__(self, reader: PassageReader) -> None:
        self.reader = reader
        """It is replaced where the document changes language."""
        self._expecting = Expecting.NOTHING
        """The screen's state after the last whole line."""
        self._open_line = ""

    def read(
        self, text: str, context_length: int = CONTEXT_LENGTH, *, mask: Mask | None = None
    ) -> Passage:
        open_line, skipped = self._open_line, len(self._open_line.split())
        # The screen reads the text as it was written, since a masked word may be a secret's cue.
        lines, screened = self._screen(text)
        chunks = [line.chunks for line in screened]
        if mask and (masked := mask(text)) != text:
            masked_lines = (open_line + masked).splitlines()
            chunks = list(map(_masked, chunks, lines, masked_lines, strict=True))
        start = len(self.reader.tokens(["."], [chunks[0][:skipped] if chunks else ()]))
        return self.reader.passage(self.reader.tokens(lines, chunks), start, context_length)

    def skip(self, text: str) -> None:
        """Pass over text that is not to be learned."""
        self._screen(text)

    def end_line(self) -> None:
        self.skip("\n" if self._open_line else "")

    def _screen(self, text: str) -> tuple[list[str], list[ScreenedLine]]:
        lines = (self._open_line + text).splitlines(keepends=True)
        screened = self.reader.secrets.screen(lines, self._expecting)
        self._open_line = _last_line(lines[-1])[-LOOK_BEHIND:] if lines else ""
        if whole_lines := screened[:-1] if self._open_line else screened:
            self._expecting = whole_lines[-1].expecting
        return lines, screened


def _masked(screened: tuple[str, ...], line: str, masked_line: str) -> tuple[str, ...]:
    versions = zip(screened, line.split(), masked_line.split(), strict=True)
    return tuple(masked if public == written else public for public, written, masked in versions)


def _last_line(text: str) -> str:
    """What follows the last line break."""
    return (text + ".").splitlines()[-1][:-1]


def _may_take_capital(tokens: list[str], place: int) -> bool:
    """Whether any word would have a capital here: opening a sentence, quotation or list item."""
    first = context_key(tokens[place - 1])
    second = context_key(tokens[place - 2]) if place > 1 else ""
    if first in (":", "…", OPEN_QUOTE) or opens_sentence((second, first)):
        return True
    return (second == START or first == ")") and not is_word(first)
