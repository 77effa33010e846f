"""Running a program, and finding its step."""
