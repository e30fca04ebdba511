"""Plays a Clash, a Cascade or a Reckoning on any state: the true one, or an imagined one."""
