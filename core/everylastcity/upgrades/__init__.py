"""All that the code knows of earlier releases: migrations of their data, and their archives."""
