"""What the objects in a generation are. Start with census.py."""
