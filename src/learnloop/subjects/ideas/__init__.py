"""Lessons and parents' scripts that are written as data, by idea."""
