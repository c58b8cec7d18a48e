"""Evaluates `closed_form.latex` as a reader of the printed formula would."""

import re

import sympy as sp
from plain_table import visits

from riskmath import closed_form


def as_python(tex):
    """The small part of LaTeX that the formula uses, read without the library."""
    for pattern, python in [
        (r"\\\\ &|\\qquad|\\quad|\{\}|\\Bigl|\\Bigr", " "),
        (r"\\left\\lfloor\{\\frac\{(\w)\}\{(\d)\}\}\\right\\rfloor", r"(\1//\2)"),
        (r"\\frac\{(\d+)\}\{(\d+)\}", r"F(\1,\2)"),
        (r"& \\text\{for\}\\: (\w) \\bmod (\d) = (\d) \\\\", r" if \1%\2==\3 else "),
        (r"\\begin\{cases\}", "("),
        (r"& \\text\{otherwise\} \\end\{cases\}", ")"),
        (r"\\left|\\right", ""),
        (r"\^\{(.*?)\}", r"**(\1)"),
        (r"\\,|(?<=[)ad]) +(?=[PV(]|F\(|[ad]\b)", "*"),
        (r"\\sum_\{(\w)=(\d)\}\*\*\((\w)\) +\[(.*?)\]", r"sum(\4 for \1 in range(\2,\3+1))"),
    ]:
        tex = re.sub(pattern, python, tex)
    return tex.strip()


def latex_value(rules, a, d):
    def evaluate(tex, **names):
        return eval(as_python(tex), {"F": sp.Rational, **names})

    lines = closed_form.latex(rules=rules).splitlines()[1:-1]
    sides = [line.removesuffix(r" \\[1ex]").partition(" ={}& ") for line in lines]
    (_, _, total), (holds, _, _), (_, _, visits), (rolls, _, _), *edges = sides
    assert re.findall(r"\d", holds) == [str(rules.attacker_dice), str(rules.defender_dice)]
    z = sp.Symbol("z")
    q = sp.Poly(evaluate(re.search(r"\[z\^\{D-d\}\] (.*)\^\{n\}", visits)[1], z=z), z)
    pairs = int(re.search(r"n = \(A \+ D - a - d\)/(\d)", rolls)[1])
    formulas = {as_python(name).replace(" ", ""): value for name, _, value in edges}

    def V(i, k):
        n, rest = divmod(a + d - i - k, pairs)
        return 0 if rest or n < 0 or k > d else (q**n).nth(d - k)

    def P(i, k):
        if f"P({i},{k})" in formulas:
            return evaluate(formulas[f"P({i},{k})"])
        line = f"P(a,{k})" if k < rules.defender_dice else f"P({i},d)"
        value, condition = re.fullmatch(r"(.*)\((\w \\ge \d+)\)", formulas[line]).groups()
        assert eval(condition.replace(r"\ge", ">="), {"a": i, "d": k})
        return evaluate(value, a=sp.S(i), d=sp.S(k))

    return evaluate(total, V=V, P=P, A=a, D=d)


def block_value(tex, A, D):
    """The chapter's block. Its conditions are read too: outside them, this fails."""
    for pattern, python in [
        (r"\\(begin|end)\{aligned\}|\\big[lr]|\[\dex\]|\s*&|\n", ""),
        (r"\\\\\\quad\+", "+"),
        (r"\\tfrac\{(\d+)\}\{(\d+)\}", r"(F(\1,\2))"),
        (r"\\lfloor (\w)/2\\rfloor", r"\1//2"),
        (r"\^\{([^{}]*)\}", r"**(\1)"),
        (r"\\ge", ">="),
        (r"\\(max|beta)", r"\1"),
        (r"p_(\d)", r"(p\1)"),
        (r"(u|v|w|beta)_(?:\{(.*?)\}|(\w))", r"\1(\2\3)"),
        (r"(\([^()]*\)|\b[ni])!", r"fact(\1)"),
        (r"\\frac\{(.*?)\}\{(.*?)\}", r"(\1)/(\2)"),
        (r"\\[,;]", ""),
        (r"(?<=[)\]])(?=[(a-zV])|(?<=2)(?=i)", "*"),
    ]:
        tex = re.sub(pattern, python, tex)
    holds, total, visits, counts, otherwise, chances, *edges, beta = tex.split("\\\\")
    names = {"F": sp.Rational, "fact": sp.factorial, "A": A, "D": D}

    def value(text, **more):
        term = r"\\sum_\{(\w)=(.*?)\}\*\*\((.*?)\)\*?(.*?)(?=\+\\sum|$)"
        text = text.replace("[", "(").replace("]", ")").rstrip(",")
        return eval(re.sub(term, r"sum(\4 for \1 in range(\2,\3+1))", text), names | more)

    def V(a, d):
        n, k = re.fullmatch(r".*\}n=(.*),\\ k=(.*),", counts).groups()
        n, k = (value(text, a=sp.S(a), d=sp.S(d)) for text in (n, k))
        assert otherwise == r"\quad\text{or }0\text{ if }n\text{ is not whole},"
        return value(visits.removeprefix("V(a,d)="), n=n, k=k) if n.is_integer else 0

    def define(edge):
        name, letter, formula = re.match(r"(\w)\((\w)\)=P.*?=(.*)", edge).groups()
        formula, _, condition = formula.partition(r"\quad")

        def function(armies):
            assert value(condition or "True", **{letter: armies})
            return value(formula, **{letter: armies})

        names[name] = function

    names |= {name: value(p) for name, p in re.findall(r"\((p\d)\)=(.*?\)\))", chances)}
    by_parity = re.search(r"=(.*)\\text\{ for even \}d,\\ (.*)\\text\{ for odd", beta)
    names |= {"V": V, "beta": lambda d: value(by_parity[1 + d % 2])}
    for edge in edges:
        define(edge)
    assert all(map(value, re.findall(r"[AD]>=\d", holds)))
    return value(total.removeprefix("P(A,D)="))


def series_value(tex, A, D):
    """The formula for any table. Its V is worked out as a multinomial sum."""
    x, y = sp.symbols("x y")
    names = {"F": sp.Rational, "x": x, "y": y}

    def evaluate(text, **more):
        text = re.sub(r"(?<=[\dxy)}]) (?=[xy])|(?<=\))(?=\()", "*", text)
        return sp.S(eval(as_python(text), names | more))

    lines = [line.removesuffix(r" \\[1ex]") for line in tex.splitlines()[1:-1]]
    (_, total), (holds, _), *rest = (line.partition(" ={}& ")[::2] for line in lines)
    defined = dict(rest)
    most_a, most_d = map(int, re.findall(r"\d", holds))
    assert most_a <= A
    assert most_d <= D
    assert defined["V(a, d)"] == r"[x^{A-a} y^{D-d}] \, \frac{1}{1 - q}"
    row = dict(sp.Poly(evaluate(defined["q"]), x, y).terms())

    def V(a, d):
        return visits(row, A - a, D - d)

    def P(a, d):
        if d == 0:
            assert defined["P(a, 0)"] == r"1 \text{ if } a \ge 1, \text{ and else } 0"
            return int(a >= 1)
        line, t, power = (f"P(a, {d})", x, a) if d < most_d else (f"P({a}, d)", y, d)
        if defined[line] == "0" or power < 0:
            return 0
        name, below = re.fullmatch(r"\[.*?\] \\, \\frac\{(\w+)\}\{(.*)\}", defined[line]).groups()
        above, below = (sp.Poly(evaluate(part), t) for part in (defined[name], below))
        return (above * sp.invert(below, sp.Poly(t ** (power + 1), t), domain="QQ")).nth(power)

    return evaluate(total, V=V, P=P, A=A, D=D)
