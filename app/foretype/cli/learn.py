"""`foretype learn`: learn from the writer's own files."""

import argparse
import sys
from pathlib import Path

from foretype.cli.support.options import add_language_option, add_profile_options, open_predictor
from foretype.cli.support.output import warn
from foretype.cli.support.profile_words import quantity


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="a txt, md, docx, odt or html file, a mail message or mailbox, or a folder of them",
    )
    parser.add_argument(
        "--address",
        "--from",
        action="append",
        default=[],
        metavar="ADDRESS",
        help="your mail address: only mail sent from it is learned (may be repeated)",
    )
    parser.add_argument("--model", type=Path, metavar="PATH", help="the model file to use")
    add_language_option(parser)
    add_profile_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from foretype.personal.importers.importing import learn_from
    from foretype.proofreading.masking import DoubtMask
    from foretype.proofreading.proofreader import Proofreader

    with open_predictor(arguments) as predictor:
        words, mask = predictor.personal, DoubtMask(Proofreader(predictor.engine))
        try:
            summary = learn_from(
                words,
                arguments.paths,
                addresses=arguments.address,
                mask=mask,
                progress=_show_progress,
            )
        finally:
            _show_status("")
    for problem in summary.problems + summary.doubts:
        warn(problem)
    if summary.needs_address:
        warn("Give each of your mail addresses with --address.")
    print(f"Learned {quantity(summary.words, 'word')} from {quantity(summary.files, 'file')}.")
    if summary.already_learned:
        print(f"{quantity(summary.already_learned, 'file')} had nothing new.")
    return 1 if summary.problems else 0


def _show_progress(done: int, total: int, name: str) -> None:
    _show_status(f"{done / max(total, 1):4.0%} {name}")


def _show_status(status: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"{status:<60.60}", end="\r", file=sys.stderr, flush=True)
