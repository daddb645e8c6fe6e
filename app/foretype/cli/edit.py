"""`foretype [FILE...]`: opens the editor."""

import argparse
from pathlib import Path

from foretype.cli.options import add_predictor_options
from foretype.errors import ForetypeError
from foretype.profile import Profile


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="text files to open")
    add_predictor_options(parser)
    parser.add_argument(
        "--self-check", action="store_true", help="type in the real window, and check a suggestion"
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        from foretype.editor.application import run_editor
    except ImportError as error:
        from foretype.editor.system_advice import missing_library

        raise ForetypeError(missing_library(error)) from error
    if arguments.self_check:
        from foretype.editor.self_check import run_self_check

        return run_self_check(arguments.model)
    profile = Profile(None if arguments.temporary_profile else arguments.profile)
    run_editor(profile, arguments.files, arguments.model, arguments.neural)
    return 0
