"""What can be seen of a program: by giving its step boards of our own, and in its own run.

Each observation says what happened, and never why. Nothing here calls a program right or wrong.
"""
