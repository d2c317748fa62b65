// The decisions that lead to a node. Every action in it is a way to another node.

import { element } from "../js/dom.js";
import { bigBlinds, capitalise, percent } from "../js/format.js";
import { optionColours } from "../js/mix.js";

export const optionLabel = ({ name, move, to }) =>
  capitalise(name) + (move > 0 ? `${name.endsWith("%") ? " ·" : ""} ${bigBlinds(to)}` : "");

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
    const head = element("button", { type: "button", class: "who", text: seatNames[seat], onclick: () => onGo(before) });
    return element("li", { class: "step", "aria-current": current && "step" }, head, ...actions);
  });
}
