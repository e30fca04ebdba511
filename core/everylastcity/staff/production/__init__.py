"""What the cities build, to give Strategy the forces that it asks for."""
