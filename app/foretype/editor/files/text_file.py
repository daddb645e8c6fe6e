"""Reading a document and writing it back, so that only what was edited differs."""

import hashlib
import os
import stat
from dataclasses import dataclass, field
from pathlib import Path

from foretype.editor.files.line_ends import LineEnds, separate
from foretype.errors import ForetypeError
from foretype.saving import save_bytes
from foretype.text.decoding import (
    DamagedTextError,
    byte_order_mark,
    decode,
    decode_as,
    encoding_name,
)

SIZE_LIMIT = 64_000_000
LINE_LIMIT = 2_000_000
"""On the number of lines, and on the length of one: past either, Qt takes gigabytes or minutes."""


class UnencodableError(ForetypeError):
    """The text has a character that the file's encoding lacks."""


@dataclass(frozen=True)
class TextFormat:
    encoding: str = "utf-8"
    bom: bool = False
    line_ends: LineEnds = field(default_factory=lambda: LineEnds(os.linesep))

    def encode(self, text: str) -> bytes:
        whole = self.line_ends.restore(text)
        body = whole.encode(self.encoding, "replace")
        # Reading it back also catches the code pages that swap a character for a look-alike.
        if (stored := body.decode(self.encoding)) != whole:
            lost = next(old for old, new in zip(whole, stored, strict=False) if old != new)
            line = text.count("\n", 0, text.find(lost)) + 1
            raise UnencodableError(
                f"{encoding_name(self.encoding)} can't hold {lost!r}, on line {line}."
            )
        return byte_order_mark(self.encoding) + body if self.bom else body


@dataclass(frozen=True)
class TextFile:
    text: str = ""
    """With line feeds only."""
    format: TextFormat = field(default_factory=TextFormat)
    digest: str = ""
    """Of the bytes, to notice another program's changes. Empty when there is no file."""


def read_text_file(path: Path, encoding: str | None = None, *, repair: bool = False) -> TextFile:
    """Raises ForetypeError. Without `repair`, saving the result gives the very same bytes."""
    data = _read_bytes(path)
    if encoding:
        decoded = decode_as(data, encoding, path.name, repair=repair)
    else:
        decoded = decode(data, path.name, repair=repair)
    text, line_ends = separate(decoded.text)
    _check_lines(text, path.name)
    text_format = TextFormat(decoded.encoding, decoded.bom, line_ends)
    # Some East Asian code pages have two spellings of one character, and write only one of them.
    if not (repair or decoded.encoding.startswith("utf") or text_format.encode(text) == data):
        raise DamagedTextError(
            f"{path.name} has {encoding_name(decoded.encoding)} bytes that saving would change."
        )
    return TextFile(text, text_format, _digest(data))


def write_text_file(path: Path, text: str, text_format: TextFormat) -> str:
    """Save atomically, and return the new digest. Raises ForetypeError."""
    data = text_format.encode(text)
    save_bytes(path, data)
    return _digest(data)


def changed_on_disk(path: Path, digest: str) -> bool:
    """Whether saving over `path` would destroy something other than the bytes of `digest`."""
    try:
        return os.path.isfile(path) and _digest(_read_bytes(path)) != digest  # noqa: PTH113
    except ForetypeError:
        return True


def _read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise ForetypeError(f"{path} is a folder or a device, not a text file.")
        if status.st_size > SIZE_LIMIT:
            raise ForetypeError(
                f"{path.name} is too large: Foretype opens files of up to {SIZE_LIMIT // 10**6} "
                f"MB, and this one has {status.st_size / 10**6:,.1f} MB. Split it into parts."
            )
        return path.read_bytes()
    except OSError as error:
        raise ForetypeError(f"{path} could not be opened: {error.strerror}.") from error


def _check_lines(text: str, name: str) -> None:
    if text.count("\n") > LINE_LIMIT:
        raise ForetypeError(f"{name} has more than {LINE_LIMIT:,} lines. Split it into parts.")
    start = 0
    while start + LINE_LIMIT < len(text):
        start = text.rfind("\n", start, start + LINE_LIMIT + 1) + 1
        if not start:
            raise ForetypeError(
                f"{name} has a line of more than {LINE_LIMIT:,} characters. Break it into "
                "paragraphs first."
            )


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
