"""The Cascade: the part of a turn in which units move, fight and build."""
