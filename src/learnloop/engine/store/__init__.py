"""Each learner's log with its record, and the upkeep of a whole database."""
