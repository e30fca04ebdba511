"""Attacks and reaction fire."""
