"""The files and links that release 0.1.0 wrote, for tests that open them in a page."""

import json

from tools.paths_and_subprocesses import ROOT

KEPT = ROOT / "tests" / "session" / "kept" / "0.1.0"
FACTS = json.loads((KEPT / "facts.json").read_bytes())
#: Only the fragments, since one link was kept with an address that is not the test's site.
LINKS = {kind: link[link.index("#") :] for kind, link in FACTS["links"].items()}
