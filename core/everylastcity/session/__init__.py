"""A game with its seats and history: saves, verification and the browser's bridge."""
