"""Engine and Learner: the only place where the parts are wired together."""
