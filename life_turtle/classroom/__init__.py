"""An assignment from the starter to the gradebook, and lessons to predict by hand."""
