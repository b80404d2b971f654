"""The files that learnloop writes of a learner's log.

`learnloop export NAME --out FILE` and `export_file` choose the format by the suffix. Add `.gz` to pack any of
them. An export is readable only by its owner, appears whole or not at all, and never replaces a database. All
of them import again with their ids, so nothing is doubled. From a table or from statements, `import` takes
the answers of one `--curriculum` at a time.
"""
