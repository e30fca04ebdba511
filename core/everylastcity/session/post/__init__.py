"""Games by correspondence, which `docs/correspondence.md` describes."""
