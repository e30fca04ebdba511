"""Lets `python -m everylastcity` stand for the `everylastcity` command."""

import sys

from everylastcity.host.cli import main

sys.exit(main())
