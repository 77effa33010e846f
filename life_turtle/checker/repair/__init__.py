"""Trying small edits until the program passes. Only their lines and their number are ever told."""
