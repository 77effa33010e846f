"""Checking a whole class: finding the submissions, and writing the marks."""
