"""Small named policies. Each looks at the situation and proposes one step with its reason, or nothing."""
