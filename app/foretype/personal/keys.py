"""Words as the writer gives them to a command or a form."""

from foretype.errors import ForetypeError
from foretype.text.caret import LONGEST_WORD
from foretype.text.tokens import is_word, normalise


def key_of(word: str) -> str:
    """The form under which a word is found, whatever its case or apostrophe."""
    return (word if word.isascii() else normalise(word)).lower()


def checked_word(text: str, role: str = "a word") -> str:
    """The word in its normal form. Raises ForetypeError for anything but one word."""
    word = normalise(text.strip())
    if not is_word(word) or len(word) > LONGEST_WORD:
        raise ForetypeError(
            f"{text!r:.60} can't be {role}. Use up to {LONGEST_WORD} letters, with no digits, "
            "spaces or hyphens."
        )
    return word
