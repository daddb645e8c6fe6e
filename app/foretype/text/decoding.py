"""The one place where bytes become text."""

import codecs
import locale
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Decoded:
    text: str
    """With line ends as they were, and no byte order mark."""
    encoding: str
    """A Python codec that writes no byte order mark of its own."""
    bom: bool


def decode(data: bytes, name: str = "This file", *, repair: bool = False) -> Decoded:
    """Read `data` by its byte order mark, else as UTF-8, else as a detector advises.

    `name` is what messages call the data. With `repair`, invalid bytes become U+FFFD.
    """
    for encoding in MARKED_ENCODINGS:
        if data.startswith(byte_order_mark(encoding)):
            return decode_as(data, encoding, name, repair=repair)
    if _is_binary(data):
        # Zero bytes are also what UTF-16 without a mark looks like.
        wide = _detect(data, ("utf-16-le", "utf-16-be"))
        if wide and _is_prose(data.decode(wide)):
            return decode_as(data, wide, name)
        raise NotTextError(f"{name} is not a plain text file. Save or export it as text first.")
    try:
        return Decoded(data.decode("utf-8"), "utf-8", bom=False)
    except UnicodeDecodeError:
        code_page = None if _is_mostly_utf8(data) else _detect(data, CODE_PAGES)
        return decode_as(data, code_page or "utf-8", name, repair=repair)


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
        raise DamagedTextError(
            f"{name} can't be read: byte 0x{body[error.start]:02X} on line {line} is not valid "
            f"{encoding_name(encoding)}. The file is damaged, or in another encoding."
        ) from error
    return Decoded(text, encoding, bom=len(body) < len(data))


def byte_order_mark(encoding: str) -> bytes:
    """Empty for a code page."""
    return "\ufeff".encode(encoding) if encoding in MARKED_ENCODINGS else b""


def encoding_name(encoding: str) -> str:
    """What people call a codec: `Windows-1252` for `cp1252`, `UTF-16 LE` for `utf-16-le`."""
    if encoding.startswith("cp"):
        return f"Windows-{encoding[2:]}"
    return encoding.upper().replace("-LE", " LE").replace("-BE", " BE")


def _detect(data: bytes, encodings: tuple[str, ...]) -> str | None:
    """The detector's choice. It can hardly tell Latin code pages apart, so a near tie goes to
    the system's own code page, or else to the first of `encodings`."""
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=list(encodings), preemptive_behaviour=False)
    best = matches.best()
    if best is None:
        return None
    tied = {
        codecs.lookup(charset).name
        for match in matches
        if match.chaos <= best.chaos + _NEAR_TIE
        for charset in match.could_be_from_charset
    }
    favourites = (name for name in (locale.getencoding(), encodings[0]) if name in tied)
    return next(favourites, codecs.lookup(best.encoding).name)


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
