"""Reading and writing files, and the built-in classics."""
