"""The files and links that release 0.1.0 wrote, for tests that open them in a page."""

import json

from tools.paths_and_subprocesses import ROOT

KEPT = ROOT / "tests" / "session" / "kept" / "0.1.0"
FACTS = json.loads((KEPT / "facts.json").read_bytes())
LINKS = FACTS["links"]
