"""One declaration of an interactive figure, shown in the way that suits its surroundings."""

import os
import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import lru_cache
from html import escape, unescape
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from .._base import checks
from . import page
from .chart import Chart
from .controls import Control, Slider

MAX_POSITIONS = 10_000
_FOR_SLIDERS = (
    "For sliders, save and reload this page in the browser. "
    "If none come, install ipywidgets where Jupyter itself runs."
)


class Explorer:
    """A function that returns a :class:`~riskmath.plot.Chart`, with a control for each argument.

    In a live notebook it is ipywidgets with matplotlib. In the published book, and from
    :meth:`save`, Python evaluates every position beforehand and the page only draws.
    """

    def __init__(self, view: Callable[..., Chart], /, **controls: Control) -> None:
        for name, control in controls.items():
            if not isinstance(control, Control):
                raise TypeError(f"{name} must be a Slider or a Choice, not {checks.shown(control)}")
        self._view = view
        self.controls = controls
        self._name = f"{str(view.__module__).rpartition('.')[2]}/{getattr(view, '__name__', '')}"

    def chart(self, **values: Any) -> Chart:
        """The chart for the given arguments; the others take their defaults."""
        defaults = {name: control.values[control.start] for name, control in self.controls.items()}
        return self._view(**defaults | values)

    def save(self, path: str | Path) -> None:
        """Write a web page that works with no kernel and no network. Needs the ``html`` extra."""
        Path(path).write_text(page.standalone(self._html()), encoding="utf-8")

    def widget(self) -> Any:
        """The live explorer, as an ipywidgets box."""
        import ipywidgets

        from .picture import picture

        inputs = [
            (ipywidgets.SelectionSlider if isinstance(control, Slider) else ipywidgets.Dropdown)(
                options=control.texts,
                index=control.start,
                description=control.label,
                style={"description_width": "10em"},
                layout={"width": "100%", "max_width": "40em"},
            )
            for control in self.controls.values()
        ]
        readout = ipywidgets.HTML()
        image = ipywidgets.Image(format="png", layout={"width": "100%", "max_width": "660px"})

        @lru_cache(maxsize=256)
        def frame(position: tuple[int, ...]) -> tuple[str, bytes]:
            chart = chart_at(self, position)
            return escape(chart.readout), picture(chart, "png", dpi=130)

        def update(_change: object = None) -> None:
            readout.value, image.value = frame(tuple(field.index for field in inputs))

        for field in inputs:
            field.observe(update, "index")
        update()
        return ipywidgets.VBox([*inputs, readout, image])

    def __repr__(self) -> str:
        return f"<Explorer: {self.chart().readout}>"

    def _html(self) -> str:
        sizes = [len(control.values) for control in self.controls.values()]
        if prod(sizes) > MAX_POSITIONS:
            raise ValueError(
                f"a page holds at most {MAX_POSITIONS:,} positions, not {prod(sizes):,}"
            )
        charts = (chart_at(self, position) for position in product(*map(range, sizes)))
        return page.fragment(self._name, self.controls, charts, self.chart().readout)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        show: Callable[..., object] = display
        medium = os.environ.get("RISKMATH_BOOK")  # set by the book's build
        forms = self._for_book(medium) if medium else self._for_notebook()
        show(forms, metadata={"image/png": {"width": 640}}, raw=True)

    def _for_notebook(self) -> dict[str, Any]:
        """By media type: the widget, and its picture for wherever that cannot be drawn."""
        widget = self.widget()
        *_, readout, image = widget.children
        still = b64encode(image.value).decode()
        html = f'<p>{readout.value}</p><img src="data:image/png;base64,{still}" width="640" alt="">'
        if self.controls:
            html += f"<p><em>{_FOR_SLIDERS}</em></p>"
        view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
        return {
            "application/vnd.jupyter.widget-view+json": view,
            "text/html": html,
            "image/png": still,
            "text/plain": unescape(readout.value),
        }

    def _for_book(self, medium: str) -> dict[str, str]:
        """By media type: the page's explorer, a still for its download, and one for print."""
        from matplotlib import rc_context

        from .picture import picture

        chart = self.chart()
        unstated = [c for name, c in self.controls.items() if not self._states(name)]
        settings = [f"{c.label}: {c.texts[c.start]}" for c in unstated]
        note = f" (Shown for {'; '.join(settings)}.)" if settings else ""
        still = b64encode(picture(chart, "png")).decode()
        forms = {"text/plain": chart.readout + note, "text/html": self._html(), "image/png": still}
        if medium == "latex":
            with rc_context({"font.family": "STIXGeneral", "font.size": 11}):
                forms["application/pdf"] = b64encode(picture(chart, "pdf")).decode()
        return forms

    def _states(self, name: str) -> bool:
        """Whether the chart's own words give this setting. One position could match by chance."""
        control = self.controls[name]
        for index in control.start, control.start - 1:
            position = [index if key == name else c.start for key, c in self.controls.items()]
            chart = chart_at(self, position)
            text = control.texts[index]
            word = r"\d+(?:[.,]\d+)*" if re.search(r"\d", text) else r"\w+"
            said = re.findall(word, f"{chart.readout} {chart.x.label} {chart.y.label}")
            if not {*re.findall(word, text)} <= {*said}:
                return False
        return True


def chart_at(figure: Explorer, position: Sequence[int]) -> Chart:
    """The chart for the index of each control's value."""
    pairs = zip(figure.controls.items(), position, strict=True)
    values = {name: control.values[index] for (name, control), index in pairs}
    try:
        return figure.chart(**values)
    except Exception as error:
        error.add_note(f"in the explorer {figure._name} at {values}")
        raise


def explorer(**controls: Control) -> Callable[[Callable[..., Chart]], Explorer]:
    """Decorate a function that returns a chart, giving a control for each argument.

    >>> import riskmath as rm
    >>> @explorer(defenders=Slider("defenders", range(1, 21), 5))
    ... def siege(defenders):
    ...     return rm.plot.endings(rm.battle(10, defenders))
    >>> siege.chart(defenders=10)
    <Chart: 10 attackers (11 on the territory) against 10 defenders: the attacker wins 56.8% ...>
    """
    return lambda view: Explorer(view, **controls)
