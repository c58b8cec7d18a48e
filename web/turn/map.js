// Draws the turn planner's map: a button for each territory, the borders, and the route.

import { find } from "../python/asking.js";

const { size, tiles, borders } = TURN.map;
const STEPS = new Map([["ArrowLeft", [-1, 0]], ["ArrowRight", [1, 0]], ["ArrowUp", [0, -1]], ["ArrowDown", [0, 1]]]);
const share = (/** @type {number} */ squares) => `${(100 * squares) / size}%`;

/** In percentages, so that the map stretches and its strokes do not. @param {number[][]} points */
function path(points) {
  const create = (/** @type {string} */ tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const group = create("g");
  points.slice(1).forEach(([x2, y2], i) => {
    const [line, [x1, y1]] = [group.appendChild(create("line")), points[i]];
    for (const [name, value] of Object.entries({ x1, y1, x2, y2 })) line.setAttribute(name, share(value));
  });
  return group;
}

/** Along their border, clear of the names and numbers. @param {string[]} attack */
function arrow([from, to]) {
  const points = [...(borders[`${from} ${to}`] ?? [...borders[`${to} ${from}`]].reverse())];
  const towards = (/** @type {number[]} */ end, /** @type {number[]} */ next) => end.map((x, i) => x + 0.34 * Math.sign(next[i] - x));
  const last = points.length - 1;
  [points[0], points[last]] = [towards(points[0], points[1]), towards(points[last], points[last - 1])];
  return path(points);
}

export class WorldMap {
  /** @type {Map<Tile, HTMLButtonElement>} */
  buttons = new Map();
  /** @type {Tile | null} */
  #chosen = null;

  /** @param {HTMLElement} element @param {(tile: Tile) => void} onTap */
  constructor(element, onTap) {
    this.element = element;
    find(element, ".rm-borders").append(...Object.values(borders).map(path));
    for (const tile of tiles) {
      const button = find(element, "template").content.firstElementChild.cloneNode(true);
      const [left, top, width, height] = tile.box.map(share);
      Object.assign(button.style, { left, top, width, height });
      Object.assign(button.dataset, { id: tile.id, continent: tile.continent });
      find(button, ".rm-short").textContent = tile.short;
      find(button, ".rm-long").textContent = tile.name.length > 14 ? tile.short : tile.name;
      button.title = tile.name;
      button.onclick = () => {
        button.focus({ preventScroll: true }); // Safari does not
        onTap(tile);
      };
      button.onfocus = () => this.#makeTabStop(button);
      button.onkeydown = (/** @type {KeyboardEvent} */ event) => this.#move(tile, event);
      this.buttons.set(tile, element.appendChild(button));
    }
    this.#makeTabStop(find(element, "button"));
  }

  /** @param {import("./address.js").Address} board @param {Tile | null} chosen @param {TurnReply} plan */
  show(board, chosen, { route = [], placed = {} }) {
    const falling = route.map(([, to]) => to).filter((to, i, all) => all.lastIndexOf(to) === i);
    for (const [tile, button] of this.buttons) {
      const { side, armies, isCapital, kept } = board.territory(tile.id);
      button.dataset.side = side;
      button.ariaCurrent = String(tile === chosen);
      const role = `${{ take: "target", through: "enemy" }[side] ?? side}${isCapital ? ", capital" : ""}`;
      button.ariaLabel = side ? `${tile.name}, ${role}, ${armies}${kept && `, keep ${kept}`}` : tile.name;
      find(button, "b").textContent = side && `${armies || "?"}${isCapital ? "★" : ""}`;
      find(button, "b").dataset.kept = kept;
      find(button, "i").textContent = placed[tile.id] ? `+${placed[tile.id]}` : `${falling.indexOf(tile.id) + 1 || ""}`;
    }
    find(this.element, ".rm-route").replaceChildren(...route.map(arrow));
    // The pad may have opened over it.
    if (chosen && chosen !== this.#chosen) this.buttons.get(chosen)?.scrollIntoView({ block: "nearest", behavior: "instant" });
    this.#chosen = chosen;
  }

  /** The map is one stop for the Tab key. @param {HTMLButtonElement} button */
  #makeTabStop(button) {
    for (const each of this.buttons.values()) each.tabIndex = each === button ? 0 : -1;
  }

  /** To the next tile in an arrow key's direction. @param {Tile} from @param {KeyboardEvent} event */
  #move(from, event) {
    const step = STEPS.get(event.key);
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    for (let n = 1; n < size; n++) {
      const [x, y] = step.map((way, i) => from.box[i] + n * way);
      const next = tiles.find(({ box: [left, top, width, height] }) => x >= left && x < left + width && y >= top && y < top + height);
      if (next && next !== from) return this.buttons.get(next)?.focus();
    }
  }
}
