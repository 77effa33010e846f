"""Counting neighbors."""
