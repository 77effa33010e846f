"""Stage 3: try boards, and name the mistake."""
