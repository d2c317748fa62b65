// The decisions that lead to a node. Every action in it is a way to another node.

import { element } from "../js/dom.js";
import { bigBlinds, capitalise, percent } from "../js/format.js";
import { optionColours } from "../js/mix.js";

const LABELLED = 0.18; // the least share of a bar that has room for its figure

/** A name that an amount can follow. Before the flop a raise goes by what it raises to. */
export const spokenName = ({ name }) => (/^raise$|-bet$/.test(name) ? `${name} to` : name);

export const optionLabel = (option) =>
  capitalise(spokenName(option)) + (option.move > 0 ? `${option.name.endsWith("%") ? " ·" : ""} ${bigBlinds(option.to)}` : "");

export const takenOptions = ({ trail, line }) => line.map((move, place) => trail[place].options.find((option) => option.move === move));

/** The line in the words that a form or a lock takes. */
export const typedAction = ({ action, move, to }) => (move > 0 ? `${action} ${bigBlinds(to)}` : action);
export const typedLine = (node) => takenOptions(node).map(typedAction).join(", ");

/** A whole mix in one bar. */
export function stackedBar(options, shares) {
  const colours = optionColours(options);
  const label = options.map((option, action) => `${optionLabel(option)}: ${percent(shares[action])}`).join(", ");
  const parts = shares.map((share, action) => element("i", { "--share": share, "--colour": colours[action], text: share >= LABELLED ? Math.round(100 * share) : "" }));
  return element("span", { class: "stacked", role: "img", "aria-label": label, title: label }, ...parts);
}

export function drawTrail(node, seatNames, onGo) {
  return node.trail.map(({ seat, options }, place) => {
    const before = node.line.slice(0, place);
    const colours = optionColours(options);
    const current = place === node.line.length;
    const actions = options.map((option, index) =>
      element(
        "button",
        {
          type: "button",
          "aria-pressed": String(node.line[place] === option.move),
          "--colour": colours[index],
          onclick: () => onGo([...before, option.move]),
        },
        element("span", { class: "unseen", text: `${seatNames[seat]} ` }),
        element("span", { text: optionLabel(option) }),
        " ",
        element("small", { text: percent(option.probability) }),
      ),
    );
    const locked = node.lockedSteps?.[place] && element("small", { class: "locked", text: "locked" });
    const head = element("button", { type: "button", class: "who", onclick: () => onGo(before) }, seatNames[seat], locked);
    return element("li", { class: "step", "aria-current": current && "step" }, head, ...actions);
  });
}
