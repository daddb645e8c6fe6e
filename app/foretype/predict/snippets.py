"""Abbreviations, the writer's own and the language's chat acronyms, and where they are listed."""

from collections.abc import Mapping

from foretype.predict.suggestion import Origin, Suggestion
from foretype.text.case import capitalise, is_shouted

_OWN_CONFIDENCE, _ACRONYM_CONFIDENCE = 0.9, 0.3


class Snippets:
    def __init__(self, own: Mapping[str, str], acronyms: Mapping[str, str]) -> None:
        self._own = {short.lower(): expansion for short, expansion in own.items()}
        self._acronyms = acronyms
        self._with_symbols = tuple(
            sorted((short for short in self._own if not short.isalpha()), key=len, reverse=True)
        )

    def symbolic_ending(self, before: str) -> str:
        """The abbreviation that ends the text, if it is one such as `;sig` that is not a word."""
        for short in self._with_symbols:
            start = max(0, len(before) - len(short))
            if before[start:].lower() == short and not before[:start][-1:].isalnum():
                return before[start:]
        return ""

    def add_to(self, suggestions: list[Suggestion], typed: str, k: int) -> None:
        """List the expansion of `typed`, if it has one."""
        short = typed.lower()
        expansion = self._own.get(short) or self._acronyms.get(short)
        if expansion is None:
            return
        if typed[0].isupper() and not is_shouted(typed):
            expansion = capitalise(expansion[0]) + expansion[1:]
        is_own = short in self._own
        # A word that is finished, or on its way, keeps the first place.
        leader = suggestions[0] if suggestions else None
        yields = leader is not None and (
            leader.text == typed or (not is_own and leader.origin != Origin.CORRECTION)
        )
        suggestions[:] = [each for each in suggestions if each.text != expansion]
        confidence = _OWN_CONFIDENCE if is_own else _ACRONYM_CONFIDENCE
        suggestions.insert(int(yields), Suggestion(expansion, confidence, Origin.SNIPPET))
        del suggestions[k:]
