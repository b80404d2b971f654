"""A group of learners taken together, as a teacher takes a class."""
