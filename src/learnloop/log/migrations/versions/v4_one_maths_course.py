"""What was stored under "measures" belongs to "maths", of which it has become a part.

Checksums stay as they were written, so `integrity` also tries an event under its course's former name.
"""

from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.execute("UPDATE learnloop_event SET curriculum = 'maths' WHERE curriculum = 'measures'")
    # These are caches. A learner's are made again, under maths, when their log is next read.
    for table in ("learnloop_snapshot", "learnloop_lesson_share", "learnloop_lesson_pool"):
        op.execute(f"DELETE FROM {table} WHERE curriculum = 'measures'")
