"""Chaining predictions into the rest of a sentence."""

from itertools import pairwise

from foretype.predict.engine import Engine
from foretype.text.tokens import END

_CHOICES = 5
_MEMORY = 50
_MARKS = {END: ".", ",": ","}


def continue_text(engine: Engine, text: str, words: int) -> str:
    """The text with up to `words` more of the first suggestions. It stops where a sentence ends."""
    for _ in range(words):
        prediction = engine.predict(text, _CHOICES)
        head = text[: len(text) - len(prediction.typed)]
        context = engine.tokenizer.context(head, _MEMORY)
        # Left to itself, a chain of likeliest words goes round in circles.
        used = set(pairwise(context))
        fresh = [each for each in prediction.suggestions if (context[-1], each.text) not in used]
        if not fresh:
            break
        space = " " if head[-1:] in tuple(",;:.!?") else ""
        text = head + space + fresh[0].text
        following, _ = engine.model.likeliest(engine.tokenizer.context(text, _MEMORY))
        text += _MARKS.get(following, "") + " "
        if following == END:
            break
    return text.rstrip().removesuffix(",")
