"""The bundle's entry point."""

import multiprocessing
import os
import sys

from foretype.cli.main import main

if sys.platform == "linux":
    # The loader has already read the bundle's library path. The programs that Foretype starts,
    # such as the speech synthesiser, must get the system's libraries and not ours.
    del os.environ["LD_LIBRARY_PATH"]
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
# So a second Foretype that this one starts must set that path up afresh.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

# The preferences install the neural model in a child process, which starts here too.
multiprocessing.freeze_support()
sys.exit(main())
