"""Unpacks the source of an earlier release. It needs that release's commit in the clone."""

import io
import subprocess
import zipfile

from tools.paths_and_subprocesses import ROOT


def unpack_commit(commit, folder):
    source = subprocess.check_output(["git", "archive", "--format=zip", commit], cwd=ROOT)
    zipfile.ZipFile(io.BytesIO(source)).extractall(folder)
    return folder
