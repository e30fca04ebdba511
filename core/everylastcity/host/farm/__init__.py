"""The farm: many games between AI seats, and what they show."""
