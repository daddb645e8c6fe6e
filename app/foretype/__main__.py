"""`python -m foretype`."""

import sys

from foretype.cli.main import main

sys.exit(main())
