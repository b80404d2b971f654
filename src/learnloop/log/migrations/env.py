"""Alembic's entry point. `learnloop.log.schema` hands it a connection that is already in a transaction."""

from alembic import context

from learnloop.log import tables

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=tables.metadata,
    version_table=tables.versions.name,
    render_as_batch=True,
)
context.run_migrations()
