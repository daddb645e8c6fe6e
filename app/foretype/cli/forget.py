"""`foretype forget`: erase words from a profile."""

import argparse

from foretype.cli.options import add_profile_options
from foretype.cli.output import warn
from foretype.cli.profile_words import open_words
from foretype.personal.keys import checked_word


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORD", help="in any case")
    add_profile_options(parser)


def run(arguments: argparse.Namespace) -> int:
    doomed = [checked_word(word) for word in arguments.words]
    with open_words(arguments) as words:
        were_learned = [words.forget(word) for word in doomed]
        snippets = words.snippets()
    for word, was_learned in zip(doomed, were_learned, strict=True):
        print(f"Forgot {word}." if was_learned else f"{word} had not been learned.")
        for abbreviation, expansion in snippets.items():
            if word.lower() in words.tokenizer.tokens(f"{abbreviation} {expansion}".lower()):
                warn(f"Your snippet “{abbreviation}” still holds {word}.")
    return 0
