"""For learners: finding the mistake in their own Life program, and lessons."""
