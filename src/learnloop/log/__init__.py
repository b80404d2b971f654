"""Events and their storage: the only code that knows SQL."""
