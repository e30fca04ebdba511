"""What runs only outside a browser: the command line and the local server."""
