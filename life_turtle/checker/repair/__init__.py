"""Stage 4: find the line.

First comes what can simply be seen: where it crashed, and what its own count of neighbors was. That
says which lines are suspect. Then small edits are tried there, until some make the program right.
"""
