"""Production: chooses what the AI's cities build."""
