"""In place of the original, which imports importlib.metadata only to learn its version."""
