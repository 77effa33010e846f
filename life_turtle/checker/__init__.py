"""One learner's program in, one verdict out. A false statement is the worst fault it can have.

Five stages each take the result of the one before, and `stages.py` strings them together.

    run/       Source -> Program     Run the file for a few generations, under a guard, with
                                     stand-ins for windows. Record the boards that it goes through.
    find/      Program -> Step       Try each function, loop and branch under each reading: where
                                     the board is, which value is alive. Keep what fits Life best.
    judge/     Step -> Verdict       Hear two witnesses, and name the mistake.
    locate/    Verdict -> Verdict    Find the line: a crash, the program's own count, a repair.
    report.py  Verdict -> words

`--check` and `--step` go through all five, in a process of their own (`process.py`, `worker.py`).
`check(f)` and `show(step=f)` enter at `find`, with `f` as the only candidate.

The first witness is an experiment: we put boards in, and compare what comes out with the rule. A
pass confirms our reading of the program. A failure says only that the program or the reading is
wrong, so it takes a second witness: the boards of the program's own run.

    experiment   own run                              verdict
    passes       follows Life, or there is none       right, with the sizes and edges tried
    passes       stands still, crashes or strays      wrong, in the loop or the start
    fails        goes wrong in the same way           wrong
    fails        follows Life where we saw it fail    we misread it: unchecked, unless that run is
                                                      long and lively enough to show it right
    fails        shows nothing                        wrong if the step was named, or if the reading
                                                      took no guess; or else unchecked

A run shows nothing if it waits for a click, or its board is empty, or it was we or this machine
that stopped it. Nothing is called wrong that rests on a value which we made up.

The files beside this one are the stages' shared words: `rows`, `formats`, `edges`, `trials` and
`verdict`.
"""
