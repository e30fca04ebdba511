"""The game server, which `docs/hosting.md` and `docs/server.md` describe. It has no rules."""
