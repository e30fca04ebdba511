"""The ruleset's schema, its loader, and the standard pack."""
