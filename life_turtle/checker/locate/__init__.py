"""Finding the line at fault, by searching for a few small edits that make the program right."""
