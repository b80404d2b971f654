"""A learner-model engine for adaptive tutoring."""
