"""Store each account's career, and each game's rematch."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, String

revision = "4"
down_revision = "3"


def upgrade() -> None:
    """Add the table and the columns. No stored row changes."""
    account = ForeignKey("accounts.id", ondelete="CASCADE")
    op.create_table(
        "career_results",
        Column("account_id", String, account, primary_key=True),
        Column("id", String, primary_key=True),
        Column("size", Integer, nullable=False),
        Column("data", String, nullable=False),
    )
    op.add_column("games", Column("rematch_id", String))
    op.add_column("games", Column("rematch_by", Integer))
    op.create_index("ix_games_rematch_id", "games", ["rematch_id"])
    op.add_column("chairs", Column("rematch_seat", Integer))
