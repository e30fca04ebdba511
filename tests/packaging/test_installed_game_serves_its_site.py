"""Each way of installing gives a command that serves the whole game, with no checkout."""

import os
import re
import shutil
import socket
import subprocess
import sys
import venv
from base64 import b64decode
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from tools.paths_and_subprocesses import CACHE, PACKAGE, PYTHON, ROOT, VENV
from tools.site.package_pyodide_runtime import python_runtime

SOAK = os.environ.get("ELC_SOAK") == "1"
fetch = partial(build_opener(ProxyHandler({})).open, timeout=120)
#: Every kind of file in the site. A kind that is missing here fails the test.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/octet-stream",
    ".png": "image/png",
    ".py": "application/octet-stream",
    ".svg": "image/svg+xml",
    ".toml": "application/octet-stream",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".whl": "application/zip",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def copy_of_checkout(folder):
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def from_folder(source, _):
    # Reuse the build cache. The install from git tests a build without it.
    python_runtime(PACKAGE)
    shutil.copytree(CACHE, source / CACHE.name, ignore=shutil.ignore_patterns("*.partial"))
    return source


def from_wheel(source, scratch):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", scratch, from_folder(source, None))
    (wheel,) = scratch.glob("everylastcity-*-py3-none-any.whl")
    return wheel


def from_git(source, _):
    run("git", "init", "--quiet", cwd=source)
    run("git", "add", ".", cwd=source)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    run("git", *author, "commit", "--no-gpg-sign", "--message=Test", cwd=source)
    return f"git+{source.as_uri()}"


@contextmanager
def running_play_command(command, *options, **popen):
    with subprocess.Popen([command, "play", *options], stdout=subprocess.PIPE, **popen) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline().decode())[0]
        finally:
            process.terminate()


def check_every_file(address):
    """Check the type and content of each file that the service worker lists."""
    listed = re.findall(r'"([^"]+)":"sha256-([^"]+)"', fetch(f"{address}sw.js").read().decode())
    assert {Path(path).suffix for path, _ in listed} >= {".css", ".js", ".wasm", ".whl"}
    assert any(path.startswith("archives/") for path, _ in listed)
    for path, digest in listed:
        with fetch(address + path) as response:
            assert response.headers.get_content_type() == MEDIA_TYPES[Path(path).suffix], path
            assert sha256(response.read()).digest() == b64decode(digest), path


@pytest.mark.parametrize("route", [from_folder, from_wheel, from_git] if SOAK else [from_folder])
def test_an_installed_game_serves_every_file_of_its_site(tmp_path, route):
    source = copy_of_checkout(tmp_path / "source")
    venv.create(tmp_path / "venv", symlinks=os.name != "nt")
    python = tmp_path / "venv" / PYTHON.relative_to(VENV)
    run(sys.executable, "-m", "pip", "--python", python, "install", route(source, tmp_path))
    source.rename(tmp_path / "moved")

    command = python.with_name("everylastcity")
    with running_play_command(
        command, "--port", "0", "--no-browser", cwd=tmp_path / "venv"
    ) as address:
        assert b'<div id="app">' in fetch(address).read()
        check_every_file(address)

        (site,) = (tmp_path / "venv").glob("**/everylastcity/host/site")
        assert (site / "assets").is_dir()
        assert (site.parent / "cli.py").is_file()
        assert (site.parents[1] / "py.typed").is_file()
        assert (site.parents[1] / "types.py").is_file()
        for path in ("assets/", "../cli.py", "%2e%2e/cli.py"):
            with pytest.raises(HTTPError, match="404"):
                fetch(address + path)

        with socket.create_server(("127.0.0.1", 0)) as holder:
            port = str(holder.getsockname()[1])
            second = [command, "play", "--no-browser", "--port", port]
            refused = subprocess.run(
                second, capture_output=True, text=True, check=False, timeout=120
            )
        assert refused.returncode == 1
        assert f"port {port} is in use" in refused.stderr
