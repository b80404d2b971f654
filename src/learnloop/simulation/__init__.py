"""Simulated children and teachers, for comparing planners. No result from here is about real children."""
