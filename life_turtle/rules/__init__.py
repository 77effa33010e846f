"""Rules: which cells live, and how a rule is written."""
