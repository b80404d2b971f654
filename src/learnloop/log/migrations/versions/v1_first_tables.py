"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "learnloop_setting",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("value", sa.String, nullable=False),
    )
    op.create_table(
        "learnloop_learner",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("name_key", sa.String, nullable=False, unique=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("checksum", sa.String, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "learnloop_event",
        _learner_id(),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("checksum", sa.String, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("recorded_at", sa.BigInteger, nullable=False),
        sa.Column("id", sa.String().with_variant(sa.String(collation="C"), "postgresql"), nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("curriculum", sa.String, nullable=False),
        sa.Column("source", sa.String, nullable=False),
        sa.Column("body", sa.String, nullable=False),
        sa.Column("skill", sa.String),
        sqlite_with_rowid=False,
    )
    op.create_index("learnloop_event_by_id", "learnloop_event", ["learner_id", "id"], unique=True)
    op.create_index(
        "learnloop_event_by_time", "learnloop_event", ["learner_id", "curriculum", "at", "recorded_at", "id"]
    )
    op.create_index(
        "learnloop_event_by_skill",
        "learnloop_event",
        ["learner_id", "skill", "at", "recorded_at"],
        sqlite_where=sa.text("skill IS NOT NULL"),
    )
    op.create_table(
        "learnloop_snapshot",
        _learner_id(),
        sa.Column("curriculum", sa.String, primary_key=True),
        sa.Column("slot", sa.Integer, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    for name, owner in (("learnloop_lesson_share", [_learner_id()]), ("learnloop_lesson_pool", [])):
        op.create_table(
            name,
            *owner,
            sa.Column("curriculum", sa.String, primary_key=True),
            sa.Column("lesson", sa.String, primary_key=True),
            sa.Column("successes", sa.BigInteger, nullable=False),
            sa.Column("trials", sa.BigInteger, nullable=False),
            sqlite_with_rowid=False,
        )


def _learner_id() -> sa.Column[int]:
    return sa.Column("learner_id", sa.Integer, sa.ForeignKey("learnloop_learner.id"), primary_key=True)
