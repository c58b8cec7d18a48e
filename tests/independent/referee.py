"""Follows a plan with real dice, and fails at any move that the rules of Risk do not allow."""

import plain


def follow(plan, stacks, enemies, targets, borders, spare, rng, after, games=None):
    """Whether it wins. ``after(plan, attackers, defenders)`` gives the next plan."""
    assert sum(plan.placement.values()) == spare
    assert min(plan.placement.values()) >= 0
    armies = {name: stacks[name] + 1 + plan.placement.get(name, 0) for name in stacks}
    enemies = dict(enemies)
    while plan.attack:
        source, target = plan.attack
        game = games[target] if games else plain.CLASSIC
        a, d = armies[source] - plan.leave.get(source, 1), enemies[target]
        assert target in borders[source]
        assert (plan.attackers, plan.defenders) == (a, d)
        if plan.dice is None:
            assert game.balanced
            ends = {end: p for end, p in plain.endings(a, d, game).items() if p > 1e-12}
            ((x, y),) = rng.choices([*ends], [*ends.values()])
        else:
            assert 1 <= plan.dice <= min(a, game.attack.dice)
            counts = plan.dice, min(d, game.defence.dice)
            throws = (sorted(rng.choices(range(6), k=n), reverse=True) for n in counts)
            kills = [u > v for u, v in zip(*throws, strict=False)]
            x, y = a - kills.count(False), d - kills.count(True)
        dice, plan = plan.dice or game.attack.dice, after(plan, x, y)
        armies[source] -= a - x
        enemies[target] = y
        if y == 0:
            assert min(dice, x) <= plan.moved_in <= x
            del enemies[target]
            armies[source] -= plan.moved_in
            armies[target] = plan.moved_in
        assert plan.stacks == {name: n - 1 for name, n in armies.items()}
    is_won = not enemies.keys() & targets and all(armies[x] >= n for x, n in plan.leave.items())
    assert plan.win_probability == is_won
    return is_won
