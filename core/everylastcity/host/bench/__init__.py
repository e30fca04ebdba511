"""`everylastcity bench`: the speed of the core, here or in a browser."""
