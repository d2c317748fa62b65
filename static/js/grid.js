// The 13x13 grid of starting hands: aces first, suited hands above the diagonal.

import { RANKS } from "./cards.js";
import { element } from "./dom.js";

const SIDE = 13;
const FAINT = 0.02; // a fill too thin to see
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -SIDE, ArrowDown: SIDE };

export const HAND_NAMES = Array.from({ length: SIDE * SIDE }, (_, cell) => {
  const [row, column] = [Math.floor(cell / SIDE), cell % SIDE];
  const suffix = row === column ? "" : row < column ? "s" : "o";
  return RANKS[12 - Math.min(row, column)] + RANKS[12 - Math.max(row, column)] + suffix;
});

function stripes(parts) {
  const total = parts.reduce((sum, part) => sum + part.share, 0) || 1;
  let edge = 0;
  const stops = parts.map(({ share, colour }) => `${colour} ${edge}% ${(edge += (100 * share) / total)}%`);
  return `linear-gradient(90deg, ${stops.join(", ")})`;
}

/**
 * Draw a grid in `root`. `render` takes 169 cells, each {weight, parts: [{share, colour}], text, title}:
 * the weight is the height of the fill, and the parts share its width.
 */
export function createGrid(root, { label = "Starting hands", onSelect, onHover, onPaint } = {}) {
  const interactive = Boolean(onSelect || onHover || onPaint);
  const figures = HAND_NAMES.map(() => element("small"));
  const nodes = HAND_NAMES.map((name, cell) => {
    const access = interactive ? { role: "gridcell", tabindex: cell ? -1 : 0 } : {};
    return element("div", { class: "cell", "data-cell": cell, ...access }, element("span", { text: name }), figures[cell]);
  });
  const rows = Array.from({ length: SIDE }, (_, row) =>
    element("div", { role: interactive && "row" }, ...nodes.slice(row * SIDE, (row + 1) * SIDE)),
  );
  const grid = element("div", { class: "hand-grid", role: interactive ? "grid" : "img", "aria-label": label }, ...rows);
  grid.classList.toggle("paintable", Boolean(onPaint));
  if (interactive) listen(grid, nodes, { onSelect, onHover, onPaint });
  const caption = !interactive && createCaption(grid);
  root.replaceChildren(grid, ...(caption ? [caption.node] : []));

  return {
    render(cells) {
      nodes.forEach((node, cell) => {
        const { weight = 0, parts, text = "", title = HAND_NAMES[cell] } = cells[cell] ?? {};
        node.style.setProperty("--weight", weight);
        node.style.setProperty("--fill", parts?.length ? stripes(parts) : "");
        node.classList.toggle("empty", !(weight > FAINT));
        node.title = title;
        if (interactive) node.setAttribute("aria-label", title);
        figures[cell].textContent = text;
      });
      if (caption) caption.update();
    },
  };
}

/** A line that spells out one cell. A finger cannot hover for a tooltip. */
function createCaption(grid) {
  const node = element("p", { class: "note cell-caption" });
  let picked = null;
  const update = () => (node.textContent = picked?.title ?? "Tap or point at a hand for its figures.");

  function pick({ target }) {
    picked?.classList.remove("picked");
    picked = target.closest(".cell") ?? picked;
    picked?.classList.add("picked");
    update();
  }
  grid.addEventListener("click", pick);
  grid.addEventListener("mouseover", pick);
  return { node, update };
}

function listen(grid, nodes, { onSelect, onHover, onPaint }) {
  let last = null;
  let painting = false;

  // A finger stays bound to the cell where it came down, so look at what lies under it.
  function cellAt(event) {
    const cell = nodes.indexOf(document.elementFromPoint(event.clientX, event.clientY)?.closest(".cell"));
    return cell < 0 ? null : cell;
  }

  grid.addEventListener("pointerdown", (event) => {
    last = cellAt(event);
    painting = last !== null && event.button === 0;
    if (painting) onPaint?.(last, true);
  });
  grid.addEventListener("pointermove", (event) => {
    const cell = cellAt(event);
    painting &&= event.buttons === 1;
    if (cell === null || cell === last) return;
    last = cell;
    onHover?.(cell);
    if (painting) onPaint?.(cell, false);
  });
  grid.addEventListener("pointerleave", () => (last = null));
  grid.addEventListener("click", (event) => {
    const cell = nodes.indexOf(event.target.closest(".cell"));
    if (cell >= 0) onSelect?.(cell);
  });
  grid.addEventListener("focusin", (event) => {
    for (const node of nodes) node.tabIndex = node === event.target ? 0 : -1;
    onHover?.(nodes.indexOf(event.target));
  });
  grid.addEventListener("keydown", (event) => {
    const cell = nodes.indexOf(event.target);
    if (event.key in STEPS) {
      nodes[cell + STEPS[event.key]]?.focus();
    } else if (event.key === " " || event.key === "Enter") {
      onPaint?.(cell, true);
      onSelect?.(cell);
    } else {
      return;
    }
    event.preventDefault();
  });
}
