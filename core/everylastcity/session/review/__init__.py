"""The review of a finished game: the chances, the turns on which they swung, and why."""
