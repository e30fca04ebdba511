"""Gathers the fights that a seat took part in into named battles, from its knowledge alone."""
