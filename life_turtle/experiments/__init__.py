"""Running many random boards, and summing up how they end. Start with runs.py."""
