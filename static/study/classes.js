// A range by class of hand: its weight, equity, value and mix. Choosing one filters the grid.

import { element } from "../js/dom.js";
import { capitalise, percent } from "../js/format.js";
import { sum } from "./holdings.js";
import { inBigBlinds, optionsOf, readingOf } from "./readings.js";
import { stackedBar } from "./trail.js";

const RAREST = 0.0005; // of a range; a class that is rarer would read 0.0%

/** Each class that a player holds, with its share of the range. */
export function heldClasses(node, seat) {
  const weights = node.likelihoods[seat];
  const total = sum([...weights.keys()], (holding) => weights[holding]);
  const shares = node.classes.map((one) => ({ ...one, share: sum(one.holdings, (holding) => weights[holding]) / total }));
  return shares.filter(({ share }) => share >= RAREST);
}

function row(node, seat, { name, holdings, share }, chosen, onChoose) {
  const readings = [node, node.unlocked].filter(Boolean).map((one) => readingOf(one, seat, holdings));
  const [{ equity, ev }, before] = readings;
  const options = optionsOf(node, seat);
  const figure = (text, earlier) => element("td", {}, text, earlier && element("small", { text: earlier }));
  const head = element("button", { type: "button", "aria-pressed": String(chosen), text: capitalise(name) });
  return element(
    "tr",
    { class: chosen && "chosen", onclick: () => onChoose(chosen ? "" : name) },
    element("th", { scope: "row" }, head),
    figure(`${(100 * share).toFixed(1)}%`),
    figure(percent(equity), before && before.equity !== null && percent(before.equity)),
    ev !== null && figure(inBigBlinds(ev), before && before.ev !== null && inBigBlinds(before.ev)),
    options.length > 0 && element("td", { class: "mixed" }, ...readings.map(({ shares }) => !shares.includes(null) && stackedBar(options, shares))),
  );
}

export function classTable(node, seat, filter, onChoose) {
  const held = heldClasses(node, seat);
  if (!held.length) return [element("p", { class: "note", text: "No hand of this range comes here." })];
  const names = ["Weight", "Equity", node.values && "EV", node.actor === seat && "Mix"].filter(Boolean);
  const part = (title, classes) =>
    classes.length > 0 &&
    element(
      "tbody",
      {},
      element("tr", {}, ...[title, ...names].map((text) => element("th", { scope: "col", text }))),
      ...classes.map((one) => row(node, seat, one, one.name === filter, onChoose)),
    );
  const parts = [part("Made hands", held.filter(({ isDraw }) => !isDraw)), part("Draws", held.filter(({ isDraw }) => isDraw))];
  const note = node.unlocked && element("p", { class: "note", text: "Under each figure and bar is the unlocked one." });
  return [element("table", { class: "combos classes" }, ...parts), note].filter(Boolean);
}
