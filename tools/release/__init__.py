"""Makes a release: its archive, its row in the table of releases, and its kept files."""
