"""What is read from a learner's log and record, for parents, apps and analysts."""
