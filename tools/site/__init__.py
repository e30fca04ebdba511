"""Builds the static site: the page, the Python runtime and the browser's wheel."""
