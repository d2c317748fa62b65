// What the grid and the list of combinations show of one player's range at a node.

import { inlineCards } from "../js/cards.js";
import { element } from "../js/dom.js";
import { BIG_BLIND, fixed, percent } from "../js/format.js";
import { HAND_NAMES } from "../js/grid.js";
import { optionColours } from "../js/mix.js";
import { CELLS, HOLDINGS, liveOn, sum, weightedMean } from "./holdings.js";
import { optionLabel } from "./trail.js";

const THINNEST_FILL = 0.06; // of a cell, so that a rare hand still shows
const RAREST = 0.0005; // of the heaviest holding; less is what a solve leaves over, and is no part of the range
const LONGEST_FIGURE = 100; // big blinds; from here on a cell has no room for a decimal

export const inBigBlinds = (chips, digits = 2) => fixed(chips / BIG_BLIND, digits);
export const shortValue = (chips) => inBigBlinds(chips, Number(chips < LONGEST_FIGURE * BIG_BLIND));

const heat = (share) => `hsl(${Math.round(140 * Math.min(Math.max(share, 0), 1))} 56% 29%)`;
export const optionsOf = (node, seat) => (node.actor === seat ? node.trail.at(-1).options : []);

/** The holdings of a cell that the board allows, and the chosen class if there is one. */
export function shownIn({ node, filter }, cell) {
  const chosen = filter && node.classes.find(({ name }) => name === filter).holdings;
  return liveOn(node.board, CELLS[cell]).filter((holding) => !chosen || chosen.includes(holding));
}

/** The means over some holdings. A figure that the node lacks is null. */
export function readingOf(node, seat, holdings) {
  const mean = (numbers) => (numbers ? weightedMean(holdings, node.likelihoods[seat], numbers) : null);
  return {
    weight: holdings.length ? sum(holdings, (holding) => node.ranges[seat][holding]) / holdings.length : 0,
    shares: optionsOf(node, seat).map((_, action) => mean(node.mix[action])),
    ev: mean(node.values?.[seat]),
    equity: mean(node.equities?.[seat]),
  };
}

export function gridCells(view) {
  const { node, seat, metric, fullHeight } = view;
  const locked = new Set(node.actor === seat ? node.locked : []);
  const options = optionsOf(node, seat);
  const colours = optionColours(options);
  return CELLS.map((holdings, cell) => {
    const shown = shownIn(view, cell);
    const { weight, shares, ev, equity } = readingOf(node, seat, shown);
    if (weight < RAREST || shares.includes(null)) return {};
    const isLocked = shown.some((holding) => locked.has(holding));
    const words = [
      ...options.flatMap((option, action) => (shares[action] >= 0.005 ? `${optionLabel(option).split(" · ")[0].toLowerCase()} ${percent(shares[action])}` : [])),
      ...(ev === null ? [] : [`EV ${inBigBlinds(ev)}`]),
      ...(equity === null ? [] : [`equity ${percent(equity)}`]),
      ...(isLocked ? ["locked"] : []),
    ];
    const height = fullHeight ? 1 : Math.max((weight * shown.length) / liveOn(node.board, holdings).length, THINNEST_FILL);
    const drawn = { weight: height, isLocked, title: [HAND_NAMES[cell], ...words].join(", ") };
    const tinted = (share, text) => ({ ...drawn, parts: [{ share: 1, colour: heat(share) }], text });
    if (metric === "ev" && ev !== null) return tinted(ev / node.pot, shortValue(ev));
    if (metric === "equity" && equity !== null) return tinted(equity, String(Math.round(100 * equity)));
    return { ...drawn, parts: shares.map((share, action) => ({ share, colour: colours[action] })) };
  });
}

function combination(node, seat, holding, metric) {
  const { weight, shares, ev, equity } = readingOf(node, seat, [holding]);
  const colours = optionColours(optionsOf(node, seat));
  const figure = (text, className = "number") => element("td", { class: className, text });
  const choices = shares.map((share, action) => {
    const text = metric === "ev" && node.actionValues ? inBigBlinds(node.actionValues[action][holding]) : percent(share);
    return element("td", { class: "share", "--share": share, "--colour": colours[action] }, element("span", { text }));
  });
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, inlineCards(HOLDINGS[holding])),
    figure(percent(weight), "number muted"),
    ...choices,
    ev !== null && figure(inBigBlinds(ev)),
    equity !== null && figure(percent(equity)),
  );
}

/** Under the EV metric each action's column holds its value, over a bar of how often it is taken. */
export function combinations(view, cell) {
  const { unlocked, classes } = view.node;
  return unlocked ? [table(view, cell, "Locked"), table({ ...view, node: { ...unlocked, classes } }, cell, "Unlocked")] : table(view, cell);
}

function table(view, cell, title) {
  const { node, seat, metric } = view;
  const held = shownIn(view, cell).filter((holding) => node.likelihoods[seat][holding] > 0);
  if (!held.length) return element("p", { class: "muted small", text: `${HAND_NAMES[cell]} is not in ${title ? `the ${title.toLowerCase()}` : "this"} range here.` });
  const actions = optionsOf(node, seat).map((option) => optionLabel(option).split(" · ")[0]);
  const names = [title ?? HAND_NAMES[cell], "Weight", ...actions, node.values && "EV", node.equities && "Equity"];
  const head = element("tr", {}, ...names.filter(Boolean).map((text) => element("th", { scope: "col", text })));
  const rows = held.map((holding) => combination(node, seat, holding, metric));
  return element("table", { class: "combos" }, element("thead", {}, head), element("tbody", {}, ...rows));
}
