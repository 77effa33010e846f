"""One learner's program in, one verdict out. A false statement is the worst fault it can have.

    run/        Run the file for a few generations, under a guard, with stand-ins for windows.
                Record its boards, what it shows, how it ends, and all our interference.
    find/       A reading says where the board is, and which value is alive. Our own programs state
                theirs. For others, try each piece of code under each, and keep what fits Life best.
    observe/    Give the step boards of our own, and look at the program's own run.
    repair/     Try small edits until the program passes. That gives the lines and the score.
    decide.py   From the observations to right, wrong or unchecked. Nothing else decides that.
    report.py   From the verdict to words.

An observation says only what was seen, and how certain that is. `stages.py` strings these
together. `--check` and `--step` run them in a process of their own (`process.py`, `worker.py`).
`check(f)` and `show(step=f)` enter at `find`, with `f` as the only candidate.
"""
