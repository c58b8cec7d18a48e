"""The arithmetic of battles, without checks or words.

A state is (a, d): the attackers that may fight, and the defenders. The attacker gives up at
`stop_at` or fewer. A *blitz* is a battle fought to the end at once. A `Balance` reshapes the
chances of its endings; without one the dice are *true*. `steps[attack dice, defence dice][kills]`
is the chance of a roll's result, if the rules are *paired*: a roll costs one army for each pair of
dice compared. `forward`, `region` and the levels of `backward` take any rules, as `moves`.

forward    the chance of each ending, by pushing mass through every roll
region     the same through the full-dice region, in arrays
backward   the value of every state, a level or a line at a time
chances    the kept tables of win chances, from `backward`
lines      what both do along a line of states, in which one side's armies are fixed
large      the endings of a large battle, from `visits`, without going through its states
methods    which of `forward` and `large` a battle takes
survivors  the endings against one territory, for every size of force at once
march      a path of territories
"""
