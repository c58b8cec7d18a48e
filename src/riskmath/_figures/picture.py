"""Draws a chart with matplotlib, for notebooks and for print."""

from io import BytesIO
from typing import Any

import numpy as np
from matplotlib import axis as mpl_axis
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import ListedColormap, LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from .marks import Arrows, Axis, Band, Bars, Heatmap, Labels, Layer, Scene, floats, hex_code, swatch

_FADED = 0.3
_MOST_CELLS = 1_500
_STYLES: dict[str, dict[str, Any]] = {
    "line": {"linewidth": 2},
    "dashed": {"linewidth": 1.4, "linestyle": "--"},
    "dot": {"linestyle": "", "marker": "o", "markersize": 5},
    "solid": {"linestyle": "", "marker": "s", "markersize": 9},
    "faded": {"linestyle": "", "marker": "s", "markersize": 9, "alpha": _FADED},
}


def picture(chart: Scene, kind: str, dpi: int = 160) -> bytes:
    """The chart as the bytes of an image file."""
    # Fixed margins: a layout engine would draw twice, and a slider would feel it.
    figure = Figure(figsize=(6.6, 4), dpi=dpi)
    top = 0.95 - 0.055 * -(-len(chart._legend()) // _legend_columns(chart))
    longest = max(map(len, (chart.y.ticks or {0: ""}).values()))
    left = 0.035 if chart.y._hidden else max(0.125, 0.06 + 0.012 * longest)
    bottom = 0.02 if chart.x._hidden else 0.125
    ax = figure.add_axes((left, bottom, 0.965 - left, top - bottom))
    _draw_alone(chart, ax)
    file = BytesIO()
    fast: dict[str, Any] = {"pil_kwargs": {"compress_level": 1}} if kind == "png" else {}
    with rc_context({"pdf.fonttype": 42, "ps.fonttype": 42}):  # publishers reject Type 3 fonts
        figure.savefig(file, format=kind, **fast)
    return file.getvalue()


def draw(chart: Scene, ax: Axes) -> Axes:
    """Draw on the caller's axes, whose style, fonts and layout stay the caller's."""
    _draw_layers(chart, ax)
    if chart._legend():
        ax.legend(fontsize="small").set_in_layout(False)
    return ax


def _draw_alone(chart: Scene, ax: Axes) -> None:
    """As the page shows it: with the legend above, and only the lines that help."""
    _draw_layers(chart, ax)
    (x, _), (y, _) = chart._axes()
    ax.set(xlim=x.limits, ylim=y.limits)
    ax.spines[["top", "right"]].set_visible(False)
    if not (chart._is_diagram() or any(isinstance(layer, Heatmap) for layer in chart.layers)):
        ax.grid(axis="y", alpha=0.25)
        ax.set_axisbelow(True)
    entries = chart._legend()
    if entries:
        ax.legend(
            [
                Line2D([], [], color=hex_code(color), **_STYLES[style])
                for _, color, style in entries
            ],
            [label for label, _, _ in entries],
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=_legend_columns(chart),
            frameon=False,
            fontsize="small",
            borderaxespad=0.2,
            columnspacing=1.2,
        )


def _draw_layers(chart: Scene, ax: Axes) -> None:
    (x, whole_x), (y, whole_y) = chart._axes()
    for axis, set_scale in (x, ax.set_xscale), (y, ax.set_yscale):
        if axis.log:
            set_scale("log")
    unlisted = chart._legend()  # several layers can share an entry
    for layer in chart.layers:
        if isinstance(layer, Heatmap):
            _draw_heatmap(layer, ax)
        elif len(layer.x):
            entry = layer.label, layer.color, swatch(layer)
            _draw_layer(layer, ax, layer.label if entry in unlisted else "")
            unlisted = [other for other in unlisted if other != entry]
    # Limits that the chart leaves open follow all that is on these axes, or shares them.
    ax.autoscale_view()
    for given, set_limits in (chart.x.limits, ax.set_xlim), (chart.y.limits, ax.set_ylim):
        if given:
            set_limits(given)
    if chart._equal_scales:
        ax.set_aspect("equal")
    _label(ax.xaxis, x, whole_x)
    _label(ax.yaxis, y, whole_y)
    for axis, sides in (x, ["bottom", "top"]), (y, ["left", "right"]):
        if axis._hidden:
            ax.spines[sides].set_visible(False)


def _legend_columns(chart: Scene) -> int:
    return max(1, 80 // (8 + max((len(label) for label, _, _ in chart._legend()), default=0)))


def _label(target: mpl_axis.Axis, axis: Axis, whole: bool) -> None:
    target.set_label_text(axis.label)
    if axis.ticks is not None or not axis.log:  # within one power of ten, minor ticks are all
        target.set_minor_locator(NullLocator())
    if axis.ticks is not None:
        target.set_ticks(list(axis.ticks), list(axis.ticks.values()))
        return
    if not axis.log:
        target.set_major_locator(MaxNLocator("auto", integer=whole, steps=[1, 2, 5, 10]))
    if axis.percent:
        target.set_major_formatter(FuncFormatter(lambda p, _: f"{round(100 * p, 10):g}%"))


def _draw_layer(layer: Layer, ax: Axes, label: str) -> None:
    x = floats(layer.x)
    y = floats(layer.y)
    color = hex_code(layer.color)
    if isinstance(layer, Bars):
        left = x - layer.width / 2
        right = x + layer.width / 2
        low = floats(layer.base) + 0 * y
        corners = np.array([[left, low], [left, low + y], [right, low + y], [right, low]])
        bars = PolyCollection(list(corners.transpose(2, 0, 1)), facecolors=color, label=label)
        bars.set_alpha(_FADED if layer.faded else 1)
        bars.sticky_edges.y.append(0)
        ax.add_collection(bars)
    elif isinstance(layer, Band):
        ax.fill_between(x, y, floats(layer.top), color=color, alpha=_FADED, lw=0, label=label)
    elif isinstance(layer, Labels):
        for at_x, at_y, text in zip(x, y, layer.text, strict=True):
            ax.text(at_x, at_y, text, color=color, ha="center", va="center", fontsize="small")
    elif isinstance(layer, Arrows):
        for x0, y0, x1, y1 in zip(x, y, floats(layer.to_x), floats(layer.to_y), strict=True):
            ax.annotate("", (x1, y1), (x0, y0), arrowprops={"arrowstyle": "-|>", "color": color})
            ax.update_datalim([(x1, y1)])
    else:
        ax.plot(x, y, color=color, label=label, **_STYLES[swatch(layer)])
    if isinstance(layer, Labels | Arrows):  # matplotlib neither scales to these nor lists them
        ax.update_datalim(np.column_stack([x, y]))
        ax.plot([], [], color=color, label=label, **_STYLES[swatch(layer)])


def _draw_heatmap(layer: Heatmap, ax: Axes) -> None:
    (left, right), (bottom, top) = layer._extent()
    values = floats(layer.values)
    # Matplotlib copies its image several times, and no picture has this many pixels.
    shown = [np.linspace(0, n - 1, min(n, _MOST_CELLS)).round().astype(int) for n in values.shape]
    image = ax.imshow(
        values[np.ix_(*shown)].T,
        cmap=ListedColormap(layer._colors()),
        norm=(LogNorm if layer.scale.log else Normalize)(*layer._limits()),
        extent=(left, right, bottom, top),
        origin="lower",
        aspect="auto",
        interpolation="nearest",
    )
    for name, color in (layer.categories or {}).items():
        ax.plot([], [], color=hex_code(color), label=name, **_STYLES["solid"])
    if not layer.categories:
        bar = ax.figure.colorbar(image, ax=ax, pad=0.03)
        _label(bar.ax.yaxis, layer.scale, whole=False)
