// Connects each explorer's controls to its charts (see page.py).
"use strict";

/** `frameAt` gives the chart for the controls' positions, in its own time, or only a readout that says why not. */
async function riskmathControls(element, texts, frameAt) {
  const inputs = [...element.querySelectorAll("input, select")];
  const chart = new RiskmathChart(element.querySelector(".rm-chart"));
  let [busy, moved] = [false, false];

  async function update() {
    inputs.forEach((input, i) => {
      if (input.type !== "range") return;
      input.ariaValueText = texts[i][input.value];
      input.parentElement.querySelector("b").textContent = texts[i][input.value];
    });
    // While one chart is being computed, only the last of the further moves counts.
    moved = busy;
    if (busy) return null;
    busy = true;
    const frame = await frameAt(inputs.map((input) => Number(input.value)));
    busy = false;
    if (!element.isConnected) return null; // its cell has been run again meanwhile
    element.querySelector(".rm-readout").textContent = frame.readout;
    // The last chart belongs to other positions. It keeps its room, so that the page does not jump.
    element.querySelector(".rm-chart").style.visibility = frame.layers ? "" : "hidden";
    const drawn = frame.layers && chart.show(frame);
    return moved ? update() : drawn;
  }

  element.addEventListener("input", update);
  await document.fonts.ready; // a canvas is not drawn again when its font arrives
  await update();
  element.dataset.ready = "true";
}

async function riskmathPrecomputed(element) {
  const bytes = Uint8Array.from(atob(element.dataset.frames), (byte) => byte.charCodeAt(0));
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { texts, frames, parts } = await new Response(unzipped).json();
  const part = (index) => parts[index];
  await riskmathControls(element, texts, (position) => {
    const { axes, layers, legend, ...rest } = frames[position.reduce((at, index, i) => at * texts[i].length + index, 0)];
    return { ...rest, axes: axes.map(part), layers: layers.map(part), legend: part(legend) };
  });
}

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".rm-explorer[data-frames]").forEach(riskmathPrecomputed);
});
