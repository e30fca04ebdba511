"""An import-linter contract: code that runs in the browser imports only what is there."""

import sys

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output

from tools.site.stdlib_pruning import PRUNED

_PACKAGE = "everylastcity"
_OUTSIDE_THE_BROWSER = (f"{_PACKAGE}.host.", f"{_PACKAGE}.__main__.")
_EXCEPTIONS = {
    # The page installs tomlkit when an editor first imports this module.
    (f"{_PACKAGE}.workshop.toml_editing", "tomlkit"),
    # This one is imported inside a function that a browser never calls.
    (f"{_PACKAGE}.upgrades.archive_process", "subprocess"),
}


class StandardLibraryContract(Contract):
    """Modules outside `host` import only each other and the browser's standard library."""

    def check(self, graph: ImportGraph, verbose: bool, **_: object) -> ContractCheck:
        """Find every import that would fail in the browser."""
        faults = [
            f"{importer} imports {imported}, which the browser does not have"
            for importer in sorted(graph.modules)
            if _in_browser(importer)
            for imported in sorted(graph.find_modules_directly_imported_by(importer))
            if not _in_browser(imported) and (importer, imported) not in _EXCEPTIONS
        ]
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check: ContractCheck) -> None:
        """Print the imports that would fail."""
        for fault in check.metadata["faults"]:
            output.print_error(fault)


def _in_browser(module: str) -> bool:
    if module.partition(".")[0] == _PACKAGE:
        return not f"{module}.".startswith(_OUTSIDE_THE_BROWSER)
    return module in sys.stdlib_module_names and module not in PRUNED
