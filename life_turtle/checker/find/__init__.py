"""Stage 2: where the board is, and what one generation is."""
