"""Reads the examples in the pages of the manual."""

import re

from tools.paths_and_subprocesses import ROOT


def page_text(page):
    return (ROOT / "docs" / page).read_text("utf-8")


def blocks(page, *languages):
    found = re.findall(r"^```(\w+)\n(.*?)^```", page_text(page), re.MULTILINE | re.DOTALL)
    return [body for language, body in found if language in languages]
