"""The few tokenising rules that differ between languages."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class LanguageRules:
    abbreviations: str = ""
    """Words, separated by spaces, whose full stop does not end a sentence."""
    elisions: str = ""
    """Words, separated by spaces, that join the next one with an apostrophe."""
    acronyms: Mapping[str, str] = field(default_factory=dict)
    """Chat acronyms, and the phrases that they stand for."""


_ENGLISH = LanguageRules(
    abbreviations="mr mrs ms mx dr prof sr jr st mt ft gov sen rep rev lt col sgt capt gen messrs "
    "vs etc cf approx dept inc ltd corp co bros ave blvd vol pp jan feb aug sep sept oct nov dec",
    acronyms={
        "afaik": "as far as I know",
        "asap": "as soon as possible",
        "atm": "at the moment",
        "bc": "because",
        "brb": "be right back",
        "btw": "by the way",
        "fwiw": "for what it's worth",
        "fyi": "for your information",
        "idk": "I don't know",
        "iirc": "if I remember correctly",
        "imho": "in my humble opinion",
        "imo": "in my opinion",
        "irl": "in real life",
        "lmk": "let me know",
        "nvm": "never mind",
        "omg": "oh my God",
        "omw": "on my way",
        "pls": "please",
        "plz": "please",
        "tbh": "to be honest",
        "thx": "thanks",
        "ttyl": "talk to you later",
    },
)

_RULES = {
    "en": _ENGLISH,
    "de": LanguageRules(abbreviations="dr prof hr fr st nr bzw usw ca vgl ggf evtl inkl bspw str"),
    "es": LanguageRules(abbreviations="sr sra srta dr dra ud uds etc"),
    "fr": LanguageRules(
        abbreviations="mm mme mlle dr st ste etc cf av env",
        elisions="c d j l m n s t qu jusqu lorsqu puisqu quoiqu",
    ),
    "it": LanguageRules(
        abbreviations="sig dott prof ecc",
        elisions="c d l m s t un all dall dell nell sull quest quell",
    ),
    "ru": LanguageRules(abbreviations="г гг ул стр см др пр тыс млн млрд руб проф"),
}


def language_code(tag: str) -> str:
    """`fr` for `fr-CA`."""
    return tag.replace("_", "-").partition("-")[0].lower()


def rules_for(language: str) -> LanguageRules:
    """The rules for a language tag. Other languages need none to work."""
    return _RULES.get(language_code(language), LanguageRules())
