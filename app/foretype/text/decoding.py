"""The one place where bytes become text."""

import codecs
import locale
from collections.abc import Callable
from dataclasses import dataclass, replace

from foretype.errors import ForetypeError

# UTF-32 comes first, as its little-endian mark begins with UTF-16's.
MARKED_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
CODE_PAGES = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
    *("cp874", "cp932", "gb18030", "cp949", "cp950"),
)
"""The Windows code pages, the commonest first."""

_CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n\v\f\r\x1a\x1b"))
_MOST_CONTROLS = 0.02
_NEAR_TIE = 0.1
_SAMPLE_BYTES = 1_000_000


class NotTextError(ForetypeError):
    """The bytes are a picture, a program, an archive or the like."""


class DamagedTextError(ForetypeError):
    """The bytes are text, but some of them are invalid. `repair=True` reads the rest."""

    def __init__(self, name: str, byte: int, line: int, encoding: str) -> None:
        super().__init__(
            f"{name} can't be read: byte 0x{byte:02X} on line {line} is not valid "
            f"{encoding_name(encoding)}. The file is damaged, or in another encoding."
        )
        self.byte, self.line, self.encoding = byte, line, encoding


@dataclass(frozen=True)
class Decoded:
    text: str
    """With line ends as they were, and no byte order mark."""
    encoding: str
    """A Python codec that writes no byte order mark of its own."""
    bom: bool
    rivals: tuple[str, ...] = ()
    """Encodings that fit as well but give other letters. If there are any, tell the user."""

    def report_doubt(self, name: str, tell: Callable[[str], object]) -> None:
        if self.rivals:
            tell(
                f"{name} does not say what encoding it is in, and was read as "
                f"{encoding_name(self.encoding)}. If it is {encoding_name(self.rivals[0])} or the "
                "like, its accents came out wrong: save it as UTF-8."
            )


def decode(data: bytes, name: str = "This file", *, repair: bool = False) -> Decoded:
    """Read `data` by its byte order mark, else as UTF-8, else as a detector advises.

    `name` is what messages call the data. With `repair`, invalid bytes become U+FFFD.
    """
    for encoding in MARKED_ENCODINGS:
        if data.startswith(byte_order_mark(encoding)):
            return decode_as(data, encoding, name, repair=repair)
    if _is_binary(data):
        # Zero bytes are also what UTF-16 without a mark looks like.
        fitting = _detect(data, ("utf-16-le", "utf-16-be"))[:1]
        if not (fitting and _is_prose(data.decode(fitting[0]))):
            raise NotTextError(f"{name} is not a plain text file. Save or export it as text first.")
    else:
        try:
            return Decoded(data.decode("utf-8"), "utf-8", bom=False)
        except UnicodeDecodeError:
            fitting = [] if _is_mostly_utf8(data) else _detect(data, CODE_PAGES)
    encoding, *rivals = fitting or ["utf-8"]
    return replace(decode_as(data, encoding, name, repair=repair), rivals=tuple(rivals))


def decode_as(
    data: bytes, encoding: str, name: str = "This file", *, repair: bool = False
) -> Decoded:
    """Read `data` in an encoding that is already known."""
    mark = byte_order_mark(encoding)
    body = data.removeprefix(mark)
    try:
        text = body.decode(encoding, "replace" if repair else "strict")
    except UnicodeDecodeError as error:
        line = body[: error.start].decode(encoding, "replace").count("\n") + 1
        raise DamagedTextError(name, body[error.start], line, encoding) from error
    return Decoded(text, encoding, bom=len(body) < len(data))


def byte_order_mark(encoding: str) -> bytes:
    """Empty for a code page."""
    return "\ufeff".encode(encoding) if encoding in MARKED_ENCODINGS else b""


def encoding_name(encoding: str) -> str:
    """What people call a codec: `Windows-1252` for `cp1252`, `UTF-16 LE` for `utf-16-le`."""
    if encoding.startswith("cp"):
        return f"Windows-{encoding[2:]}"
    return encoding.upper().replace("-LE", " LE").replace("-BE", " BE")


def _detect(data: bytes, encodings: tuple[str, ...]) -> list[str]:
    """An encoding for each reading that the detector rates about as well as its best.

    It can hardly tell Latin code pages apart, so the system's own and the commonest come first.
    """
    from charset_normalizer import from_bytes

    def rank(encoding: str) -> tuple[bool, bool]:
        return encoding != locale.getencoding(), encoding != encodings[0]

    matches = list(from_bytes(data, cp_isolation=list(encodings), preemptive_behaviour=False))
    tied = (match for match in matches if match.chaos <= matches[0].chaos + _NEAR_TIE)
    readings = ([codecs.lookup(each).name for each in m.could_be_from_charset] for m in tied)
    return sorted((min(synonyms, key=rank) for synonyms in readings), key=rank)


def _is_binary(data: bytes) -> bool:
    sample = data[:_SAMPLE_BYTES]
    controls = len(sample) - len(sample.translate(None, _CONTROL_BYTES))
    return controls > max(1, len(sample) * _MOST_CONTROLS)


def _is_prose(text: str) -> bool:
    """Nearly any bytes decode as UTF-16, but to odd characters with no white space between."""
    return not _is_binary(text.encode()) and (text.isascii() or " " in text or "\n" in text)


def _is_mostly_utf8(data: bytes) -> bool:
    """Whether valid multi-byte characters, which code pages seldom form, match the bad bytes."""
    valid = data.decode("utf-8", "ignore")
    accented = len(valid) - len(valid.encode("ascii", "ignore"))
    return accented >= len(data) - len(valid.encode())
