"""From state to the next step, with its reason."""
