"""Rules, geometry and checks: the words that every other part speaks."""
