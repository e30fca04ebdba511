"""States imagined from what one seat knows, on which it can play the rules to look ahead."""
