"""What has just been finished, for reading aloud."""

from foretype.text.tokens import END, Tokenizer


def finished_word(before: str) -> str:
    """The chunk that the last character of `before` finished; empty if it finished none."""
    if not before[-1:].isspace() or not before[-2:-1].strip():
        return ""
    return before.rsplit(maxsplit=1)[-1]


def finished_sentence(before: str, tokenizer: Tokenizer) -> str:
    """The sentence that the last character of `before` finished; empty if it finished none."""
    chunks = before[:-1].rpartition("\n")[2].split()
    ends = [END in tokenizer.chunk_tokens(chunk) for chunk in chunks]
    if not finished_word(before) or not (ends[-1] or before[-1] == "\n"):
        return ""
    first = max((index + 1 for index, is_end in enumerate(ends[:-1]) if is_end), default=0)
    return " ".join(chunks[first:])
