"""Stage 2: find where the board is, and what one generation is.

Nothing is taken on trust from a name. Each candidate (a function, a loop or a branch) is tried
under each reading (where a board goes in, where it comes out, which value is alive), and what comes
out is compared with Life. `find_step` returns the best of them as a `Step`.
"""
