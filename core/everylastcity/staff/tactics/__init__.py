"""Tactics: where each unit near the enemy stands this turn, and whom it attacks."""
