"""Text to Pattern and back, and the built-in library."""
