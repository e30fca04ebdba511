"""The AI seats. Each gets a View and its own memory, and cannot reach the engine."""
