"""The project's own checks, for promises that no general linter knows about."""
