"""Skills, their graph, the TOML loader, and the protocol that a subject implements."""
