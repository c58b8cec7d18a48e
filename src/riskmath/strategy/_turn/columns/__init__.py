"""Legal plans for a board that is too large to solve, each with its exact chance.

The stacks act one after another, each as a *column*: it fights one battle at a time, and after a
win moves in everything or the minimum. It may stop between any two rolls, and leave the rest to
the next. Or it takes all that is left by itself, as a *force*, which may divide after every win.

forests   first guesses at who takes what, through which enemies
rough     a quick value for such a guess
ways      the attacks and the divisions that the map allows
graph     every stage that such plans can reach
equation  the value of each stage, for every number of attackers at once
play      reads the moves from those values
changes   small changes to a plan
search    improves the guesses, within a budget
"""
