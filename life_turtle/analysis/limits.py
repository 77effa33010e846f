"""How many generations to look ahead for a verdict, on a board and on the plane."""

DEFAULT_LIMIT, PLANE_LIMIT = 10_000, 50_000
