"""What users import: Board, Plane, TurtleRenderer and show. They are built on the core."""
