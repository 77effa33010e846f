"""Stage 1: run a learner's file for a few generations, with no window and no harm done.

`read_source` gives a `Source`, and `Program(source, budget)` runs it. The program then holds its
variables, which later stages experiment with, and a record of the boards that it went through.
"""
