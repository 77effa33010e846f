"""Stage 3: hear both witnesses, and name the mistake.

One witness is an experiment with boards of our own, and the other is the program's own run.
`witnesses.py` weighs them against each other.
"""
