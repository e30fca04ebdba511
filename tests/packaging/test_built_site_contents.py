"""The contents of the built site and of the browser's wheel."""

import ast
import json
import re
import shutil
import sys
from hashlib import sha256

import pytest

from everylastcity.upgrades.releases import releases
from tools.paths_and_subprocesses import PACKAGE, ROOT, BuildError
from tools.site.assemble import build_site
from tools.site.package_pyodide_runtime import browser_wheel
from tools.site.release_archives import release_archives
from tools.site.reproducible_zip import unpack
from tools.site.stdlib_pruning import is_shipped


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return contents(folder)


def test_the_browser_wheel_is_compiled_and_has_the_standard_pack_but_no_host():
    names = unpack(browser_wheel(PACKAGE)[1])
    assert "everylastcity/kernel/rng.pyc" in names
    for path in (PACKAGE / "content" / "standard").glob("*.toml"):
        assert f"everylastcity/content/standard/{path.name}" in names
    assert not [name for name in names if name.endswith(".py") or "/host/" in name]


def test_the_browser_wheel_has_the_table_of_releases_and_the_site_has_their_archives(site):
    names, folder = unpack(browser_wheel(PACKAGE)[1]), "everylastcity/upgrades/released"
    rows = {f"{folder}/{each.release}.json" for each in releases()}
    assert {name for name in names if name.startswith(folder)} == rows
    served = {sha256(site[name]).hexdigest() for name in site if name.startswith("archives/")}
    assert served == {each.sha256 for each in releases()}


def test_an_archive_that_has_changed_stops_the_build(tmp_path):
    folder = shutil.copytree(PACKAGE / "upgrades" / "released", tmp_path / "upgrades" / "released")
    (folder / "0.1.0.zip").write_bytes(b"other")
    with pytest.raises(BuildError, match=r"0\.1\.0\.zip does not match"):
        release_archives(tmp_path)


def imported_modules(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_module_that_an_archive_imports_is_pruned_from_the_standard_library():
    imported = {
        module
        for archive in release_archives(PACKAGE)[1].values()
        for name, source in unpack(archive).items()
        if name.endswith(".py")
        for module in imported_modules(source)
        if module.partition(".")[0] in sys.stdlib_module_names
    }
    assert "json" in imported
    assert [module for module in imported if not is_shipped(module.replace(".", "/"))] == []


def test_only_the_entry_points_have_unhashed_names(site):
    hashed = re.compile(
        r"assets/.+-\w{8,}\.\w+|(python|editor|archives)/\w{12}/.+|scenarios/.+-\w{12}.json"
    )
    unhashed = sorted(name for name in site if not hashed.fullmatch(name))
    entries = "index.html", "licences.txt", "manifest.webmanifest", "stopwatch.html", "sw.js"
    # Examples keep fixed names, because other copies of the game may link to their index.
    listed = [each["file"] for each in json.loads(site["examples/index.json"])["works"]]
    assert unhashed == sorted([*entries, *(f"examples/{name}" for name in ("index.json", *listed))])


def test_the_page_and_the_manifest_name_only_files_of_the_site(site):
    links = re.findall(r'(?:href|src)="([^"]+)"', site["index.html"].decode())
    icons = [icon["src"] for icon in json.loads(site["manifest.webmanifest"])["icons"]]
    assert {*links, *icons} - {"./"} <= site.keys()


def test_every_runtime_dependency_has_its_notice(site):
    dependencies = json.loads((ROOT / "package.json").read_bytes())["dependencies"]
    for name in [*dependencies, "micropip", "Python,"]:
        assert f"=\n{name} ".encode() in site["licences.txt"]


def test_a_rebuild_leaves_no_old_file_and_equal_sources_give_equal_bytes(tmp_path):
    entry, folder = tmp_path / "entry.ts", tmp_path / "site"
    builds = []
    for text in ("first", "second", "first"):
        entry.write_text(f"document.title = '{text}'")
        build_site(folder, entry=entry)
        builds.append(contents(folder))
    assert builds[0] == builds[2]
    assert len(builds[0].keys() - builds[1].keys()) == 1
    assert builds[0]["sw.js"] != builds[1]["sw.js"]

    entry.write_text("not a program")
    with pytest.raises(BuildError):
        build_site(folder, entry=entry)
    assert contents(folder) == builds[2]


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text("utf-8")
