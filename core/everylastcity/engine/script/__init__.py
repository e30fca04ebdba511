"""Follows a scenario's script: its objectives, its events and its veterans."""
