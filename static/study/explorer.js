// One node of a strategy: the trail that leads to it, the grid, and single combinations.

import { element } from "../js/dom.js";
import { bigBlinds, percent } from "../js/format.js";
import { createGrid } from "../js/grid.js";
import { mixBars } from "../js/mix.js";
import { CELLS, liveOn } from "./holdings.js";
import { combinations, gridCells, inBigBlinds, readingOf } from "./readings.js";
import { drawTrail } from "./trail.js";

const ENDINGS = { fold: "The hand ends in a fold", showdown: "The hand goes to a showdown", street: "This street is over" };

/** Buttons of which one is pressed. The result sets which. */
export function segments(root, onChoose) {
  const buttons = [...(root?.querySelectorAll("button") ?? [])];
  for (const button of buttons) button.addEventListener("click", () => onChoose(button.value));
  return (value) => buttons.forEach((button) => button.setAttribute("aria-pressed", button.value === String(value)));
}

/** `cells` draws the grid, and `detail` one of its starting hands. */
export function createExplorer(root, onGo, { cells = gridCells, detail = combinations } = {}) {
  const part = (name) => root.querySelector(`[data-part=${name}]`);
  const seatNames = [...part("seats").children].map((button) => button.textContent);
  const view = { node: null, seat: 0, metric: "strategy", cell: null, pinned: false };
  const change = (changes) => draw(Object.assign(view, changes));
  const pressSeat = segments(part("seats"), (seat) => change({ seat: Number(seat) }));
  const pressMetric = segments(part("metrics"), (metric) => change({ metric }));

  const grid = createGrid(part("grid"), {
    label: "Hands at this point",
    onHover: (cell) => view.pinned || look({ cell }),
    onSelect: (cell) => look({ cell, pinned: !(view.pinned && view.cell === cell) }),
  });

  function look(changes) {
    const { node, seat, metric, cell, pinned } = Object.assign(view, changes);
    const shown = cell ?? CELLS.findIndex((holdings) => holdings.some((holding) => node.likelihoods[seat][holding] > 0));
    part("combos").replaceChildren(detail(node, seat, Math.max(shown, 0), metric));
    part("grid").querySelectorAll(".cell").forEach((one, place) => one.setAttribute("aria-selected", pinned && place === cell));
  }

  function drawOverview({ node }) {
    const title = node.ending ? ENDINGS[node.ending] : `${seatNames[node.actor]} to act`;
    const facts = `Pot ${bigBlinds(node.pot)} · reached ${percent(node.frequency)}`;
    const players = seatNames.flatMap((name, seat) => {
      const { ev, equity } = readingOf(node, seat, liveOn(node.board));
      if (equity === null) return [];
      const text = ` equity ${(100 * equity).toFixed(1)}%${ev === null ? "" : ` · EV ${inBigBlinds(ev)}`}`;
      return element("span", {}, element("b", { text: name }), text);
    });
    const unreached = node.frequency === 0 && node.board.length > 0 && element("p", { class: "note", text: "No hand plays this line." });
    const parts = [
      element("div", { class: "row spread" }, element("h2", { text: title }), element("span", { class: "muted small", text: facts })),
      unreached || (!node.ending && mixBars(node.trail.at(-1).options)),
      players.length > 0 && element("p", { class: "row spread small" }, ...players),
    ];
    part("overview").replaceChildren(...parts.filter(Boolean));
  }

  function draw({ node, seat, metric }) {
    pressSeat(seat);
    pressMetric(metric);
    grid.render(cells(node, seat, metric));
    look({});
  }

  return {
    seatNames,
    /** `earlier` are list items that stand before this street's decisions. */
    show(node, earlier = []) {
      const trail = part("trail");
      const focused = trail.contains(document.activeElement);
      trail.replaceChildren(...earlier, ...drawTrail(node, seatNames, onGo));
      trail.scrollLeft = trail.scrollWidth;
      if (focused) trail.lastChild.firstChild.focus({ preventScroll: true });
      const moved = String(view.node?.line) !== String(node.line) || String(view.node?.board) !== String(node.board);
      if (moved) Object.assign(view, { seat: node.actor ?? view.seat, cell: view.pinned ? view.cell : null });
      change({ node });
      drawOverview(view);
    },
  };
}
