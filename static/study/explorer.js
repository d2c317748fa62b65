// One node of a strategy: the trail that leads to it, the grid, and single combinations.

import { capitalise } from "../js/format.js";
import { createGrid } from "../js/grid.js";
import { recall, remember } from "../js/storage.js";
import { CELLS } from "./holdings.js";
import { overview } from "./overview.js";
import { combinations, gridCells, shownIn } from "./readings.js";
import { segments } from "./segments.js";
import { drawTrail } from "./trail.js";

const FULL_HEIGHT = "bluffr.study.fullHeight";

/**
 * `cells` draws the grid from the view, and `detail` one of its starting hands. `onDraw` hears of each view,
 * and `onPaint` of each cell that is painted while the Lock tab is open.
 */
export function createExplorer(root, onGo, { cells = gridCells, detail = combinations, onDraw, onPaint } = {}) {
  const part = (name) => root.querySelector(`[data-part=${name}]`);
  const seatNames = [...part("seats").children].map((button) => button.textContent);
  const view = { node: null, seat: 0, metric: "strategy", tab: "combos", filter: "", cell: null, pinned: false, fullHeight: recall(FULL_HEIGHT) };
  const change = (changes) => draw(Object.assign(view, changes));
  const isPainting = () => view.tab === "lock" && view.seat === view.node.actor;
  const pressSeat = segments(part("seats"), (seat) => change({ seat: Number(seat) }));
  const pressMetric = segments(part("metrics"), (metric) => change({ metric }));
  const pressTab = segments(part("tabs"), (tab) => change(tab === "lock" ? { tab, metric: "strategy", seat: view.node.actor ?? view.seat } : { tab }));

  const pointing = {
    onHover: (cell) => view.pinned || look({ cell }),
    onSelect: (cell) => isPainting() || look({ cell, pinned: !(view.pinned && view.cell === cell) }),
  };
  const grid = createGrid(part("grid"), { label: "Hands at this point", ...pointing, onPaint: (...stroke) => isPainting() && onPaint(...stroke) });
  const unlockedGrid = part("unlocked") && createGrid(part("unlocked"), { label: "Hands without the locks", ...pointing });

  function look(changes) {
    const { node, seat, cell, pinned } = Object.assign(view, changes);
    const shown = cell ?? CELLS.findIndex((_, place) => shownIn(view, place).some((holding) => node.likelihoods[seat][holding] > 0));
    part("combos").replaceChildren(...[detail(view, Math.max(shown, 0))].flat());
    part("grid").querySelectorAll(".cell").forEach((one, place) => one.setAttribute("aria-selected", pinned && place === cell));
  }

  function draw({ node, seat, metric, tab, filter, fullHeight }) {
    pressSeat(seat);
    pressMetric(metric);
    pressTab(tab);
    for (const panel of root.querySelectorAll("[data-tab]")) panel.hidden = panel.dataset.tab !== tab;
    part("height").checked = fullHeight;
    const drawn = cells(view);
    grid.render(drawn);
    part("grid").querySelectorAll(".cell").forEach((one, place) => one.classList.toggle("locked", Boolean(drawn[place].isLocked)));
    part("grid").firstChild.classList.toggle("paintable", isPainting());
    root.classList.toggle("compared", Boolean(node.unlocked));
    if (node.unlocked) unlockedGrid.render(cells({ ...view, node: { ...node.unlocked, classes: node.classes } }));
    if (part("filter")) Object.assign(part("filter"), { hidden: !filter, textContent: `${capitalise(filter)} only ×` });
    look({});
    onDraw?.(view);
  }

  part("filter")?.addEventListener("click", () => change({ filter: "" }));
  part("height").addEventListener("change", ({ target }) => {
    remember(FULL_HEIGHT, target.checked);
    change({ fullHeight: target.checked });
  });

  return {
    seatNames,
    view,
    change,
    /** `earlier` are list items that stand before this street's decisions. */
    show(node, earlier = []) {
      const trail = part("trail");
      const focused = trail.contains(document.activeElement);
      const isNewBoard = String(view.node?.board) !== String(node.board);
      const moved = isNewBoard || String(view.node?.line) !== String(node.line);
      trail.replaceChildren(...earlier, ...drawTrail(node, seatNames, onGo));
      if (moved) trail.scrollLeft = trail.scrollWidth;
      if (focused) trail.lastChild.firstChild.focus({ preventScroll: true });
      if (moved) Object.assign(view, { seat: node.actor ?? view.seat, cell: view.pinned ? view.cell : null });
      change(isNewBoard ? { node, filter: "" } : { node });
      part("overview").replaceChildren(...overview(node, seatNames));
    },
  };
}
