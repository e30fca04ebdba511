"""Runs bots and plug-ins for the command line."""
