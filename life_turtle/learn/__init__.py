"""Running a learner's own Life function, and finding its mistake."""
