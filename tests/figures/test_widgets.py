import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.text import Text

import riskmath as rm
from riskmath import plot, widgets


@pytest.mark.parametrize("name", widgets.figure_names())
def test_every_figure_draws_live_and_responds(name):
    figure = widgets.figure(name)
    *inputs, readout, image = figure.widget().children
    assert readout.value
    assert bytes(image.value).startswith(b"\x89PNG")
    for field in inputs:
        before = bytes(image.value), readout.value
        field.index = 0 if field.index else len(field.options) - 1
        assert (bytes(image.value), readout.value) != before, f"{field.description} does nothing"
        field.index = figure.controls[list(figure.controls)[inputs.index(field)]].start


def test_a_chart_draws_labelled_on_given_axes(tmp_path):
    chart = plot.endings(rm.battle(10, 5))
    ax = chart.draw(Figure().add_subplot())
    assert (ax.get_xlabel(), ax.get_ylabel()) == (chart.x.label, "probability")
    assert [text.get_text() for text in ax.get_legend().texts] == [
        "defender holds",
        "attacker wins",
    ]
    chart.save(tmp_path / "chart.pdf")
    saved = (tmp_path / "chart.pdf").read_bytes()
    assert saved.startswith(b"%PDF")
    assert (b"/FontFile2" in saved, b"/Type3" in saved) == (True, False)


def test_the_chains_diagram_follows_its_battle():
    chart = widgets.figure("markov/diagram").chart(A=4, D=3, rules=rm.CAPITAL)
    states = {text for layer in chart.layers for text in getattr(layer, "text", [])}
    assert {"(4, 3)", "(1, 3)", "(4, 0)"} <= states
    assert "(2, 3)" not in states  # the first roll removes three


def test_charts_are_guests_in_a_figure_of_many_panels():
    with rc_context({"font.size": 7}):
        figure = Figure(figsize=(7, 4), layout="constrained")
        axes = figure.subplots(2, 3, sharex=True).ravel()
        for ax, attackers in zip(axes, [20, 3, 5, 8, 10, 4], strict=True):
            plot.endings(rm.battle(attackers, 5)).draw(ax)
        figure.draw_without_rendering()
        for ax in axes:
            assert ax.get_position().width > 0.2
            assert ax.get_position().height > 0.3
            assert ax.bbox.contains(*ax.get_legend().get_window_extent().max)
            assert max(text.get_fontsize() for text in ax.findobj(Text) if text.get_text()) == 7
    assert axes[0].get_xlim()[1] > 20  # the later panels did not cut the first one's bars
    assert axes[0].get_ylim()[0] == 0


def test_a_legend_wider_than_its_panel_does_not_squeeze_it():
    figure = Figure(figsize=(7, 2), layout="constrained")
    axes = [plot.endings(rm.battle(8, 5)).draw(ax) for ax in figure.subplots(1, 5)]
    figure.draw_without_rendering()
    widths = [ax.get_position().width for ax in axes]
    for ax in axes:
        ax.get_legend().remove()
    figure.draw_without_rendering()
    assert widths == pytest.approx([ax.get_position().width for ax in axes], rel=0.02)


@pytest.mark.parametrize("name", ["battle/endings", "battle/two_against_two", "decisions/policy"])
def test_the_callers_legend_has_each_entry_once(name):
    chart = widgets.figure(name).chart()
    ax = chart.draw(Figure().add_subplot())
    assert sorted(text.get_text() for text in ax.legend().texts) == sorted(
        label for label, *_ in chart._legend()
    )
    assert len(ax.get_legend().texts) >= 2


def test_bars_keep_all_the_mass_with_stop_at():
    bars = plot.endings(rm.battle(11, 5, stop_at=7)).layers
    assert sum(sum(layer.y) for layer in bars) == pytest.approx(1)


def test_an_exception_at_any_position_fails_the_build(monkeypatch):
    @widgets.explorer(a=widgets.Slider("a", [5, 6, -1]))
    def broken(a):
        return plot.endings(rm.battle(a, 3))

    monkeypatch.setenv("RISKMATH_BOOK", "html")
    with pytest.raises(ValueError, match=r"at \{'a': -1\}"):
        broken._ipython_display_()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: widgets.figure("nowhere"), "battle/endings"),
        (lambda: widgets.Slider("a", [1, 2], 3), "default"),
        (lambda: widgets.Explorer(print, a=range(3)), "Slider or a Choice"),
        (lambda: widgets.Slider("a", ["a", "b"]), "use a Choice"),
        (lambda: plot.Chart(plot.Axis("x"), plot.Axis("y"), [], "")._repr_png_(), "one layer"),
        (lambda: plot.win_table(100 * rm.win_table(3, 3)), "percentages"),
        (lambda: plot.Bars([1, 2], [1]), "equally long"),
        (lambda: plot.Curve([1], [1], color="mauve"), "color"),
        (lambda: plot.distribution(rm.roll(3, 2)), "pairs"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_the_bars_on_the_right_are_the_attackers_wins():
    defeats, wins = plot.endings(rm.battle(2, 2)).layers
    assert (wins.label, wins.color, min(wins.x)) == ("attacker wins", "attacker", 1)
    assert (defeats.label, defeats.color, max(defeats.x)) == ("defender holds", "defender", -1)
    assert sum(wins.y) == pytest.approx(235 / 648)


@pytest.mark.parametrize("size", [4, 4000])
def test_a_heat_map_has_attackers_across_and_defenders_up(size):
    (image,) = plot.win_table(rm.win_table(size, 3)).draw(Figure().add_subplot()).images
    cells = image.get_array()
    assert (image.origin, list(image.get_extent())) == ("lower", [0.5, size + 0.5, 0.5, 3.5])
    assert cells.shape[0] == 3
    assert cells[1, 0] == pytest.approx(55 / 216 * 15 / 36)  # one attacker against two
    assert cells[0, -1] > 0.97


@pytest.mark.parametrize(
    ("a", "d", "balance", "shown"),
    [
        (15, 10, rm.BALANCED_BLITZ, "100%"),
        (2, 10, rm.BALANCED_BLITZ, "0%"),
        (200, 1, None, ">99.9%"),
        (1, 900, None, "<0.1%"),
    ],
)
def test_a_heat_map_claims_certainty_only_when_true(a, d, balance, shown):
    assert plot.win_table(rm.win_table(a, d, balance=balance)).readout.endswith(f" {shown}.")


def test_colours_are_codes_or_names_and_differ_by_default():
    curves = [plot.Curve([1, 2], [1, n], label) for n, label in enumerate(["a", "b", "a"])]
    curves += [plot.Curve([1, 2], [2, 1], color=color) for color in ("#228833", "attacker")]
    ax = plot.Chart(plot.Axis("x"), plot.Axis("y"), curves, "").draw(Figure().add_subplot())
    a, b, a_again, own, named = (line.get_color() for line in ax.lines)
    assert (a_again, own, len({a, b, own, named})) == (a, "#228833", 4)
