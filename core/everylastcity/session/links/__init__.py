"""Links: whole games and single turns as text, which `docs/links.md` describes."""
