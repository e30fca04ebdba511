"""Record the rules that wrote each game, why a game is halted, and each seat's dropped orders.

Every release before this revision had version 1 of the rules.
"""

from alembic import op
from sqlalchemy import JSON, Column, Integer, String

revision = "3"
down_revision = "2"


def upgrade() -> None:
    """Add the columns. The server upgrades the games themselves once it is running."""
    op.add_column("games", Column("rules_version", Integer, nullable=False, server_default="1"))
    op.create_index("ix_games_rules_version", "games", ["rules_version"])
    for name in ("halted", "halt_cause"):
        op.add_column("games", Column(name, String))
    op.add_column("chairs", Column("dropped", JSON))
