"""The bundled subjects. Each is reached through the `learnloop.subjects` entry point."""
