"""How a run ends. Start with find.py."""
