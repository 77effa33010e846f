"""Geometry, checks and wording, which every other part uses."""
