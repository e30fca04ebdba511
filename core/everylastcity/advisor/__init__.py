"""Turns a View into what the interface shows. Cannot reach the engine."""
