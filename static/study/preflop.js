// The solved charts before the flop.

import { element } from "../js/dom.js";
import { BIG_BLIND, bigBlinds, percent } from "../js/format.js";
import { HAND_NAMES } from "../js/grid.js";
import { optionColours } from "../js/mix.js";
import { addressOf, amendAddress, readAddress } from "./address.js";
import { createExplorer, segments } from "./explorer.js";
import { setMessages } from "./fields.js";
import { CELLS } from "./holdings.js";
import { gridCells, inBigBlinds, readingOf, shortValue } from "./readings.js";
import { createTickets, get } from "./requests.js";
import { optionLabel } from "./trail.js";

const byId = (id) => document.getElementById(id);
const [form, sizeForm] = [byId("depth-form"), byId("size-form")];
const explorer = createExplorer(byId("solution"), (line) => visit({ at: line.join(",") }), { cells, detail });
const pressDepth = segments(byId("depths"), (depth) => visit({ depth, at: "" }));
const pressSizes = segments(byId("sizes"), (sizes) => visit({ sizes, at: "" }));
const ticket = createTickets();
let shown = null;

/** Each hand's mix, with its value on it. */
function cells(node, seat) {
  return gridCells(node, seat, "strategy").map((drawn, cell) => {
    const { ev } = readingOf(node, seat, CELLS[cell]);
    return drawn.weight && ev !== null ? { ...drawn, text: shortValue(ev) } : drawn;
  });
}

/** Suits do not matter yet, so one holding speaks for its starting hand. */
function detail(node, seat, cell) {
  const [holding] = CELLS[cell];
  const weight = node.ranges[seat][holding];
  const held = `${HAND_NAMES[cell]} ${weight >= 0.005 ? `comes here ${percent(weight)} of the time` : "does not come here"}`;
  if (seat !== node.actor) return element("p", { text: `${held}.` });
  const { options } = node.trail.at(-1);
  const colours = optionColours(options);
  const rows = options.map((option, action) => {
    const share = node.mix[action][holding];
    return element(
      "tr",
      {},
      element("th", { scope: "row", text: optionLabel(option) }),
      element("td", { class: "share", "--share": share, "--colour": colours[action] }, element("span", { text: percent(share) })),
      element("td", { class: "number", text: inBigBlinds(node.actionValues[action][holding]) }),
    );
  });
  const head = element("tr", {}, ...[HAND_NAMES[cell], "Mix", "EV"].map((text) => element("th", { scope: "col", text })));
  const caption = weight < 0.995 && element("caption", { class: "muted small", text: `${held}.` });
  return element("table", { class: "combos" }, caption, element("thead", {}, head), element("tbody", {}, ...rows));
}

function typedLine({ trail, line }) {
  const taken = line.map((move, place) => trail[place].options.find((option) => option.move === move));
  return taken.map(({ action, move, to }) => (move > 0 ? `${action} ${bigBlinds(to)}` : action)).join(", ");
}

async function visit(changes) {
  amendAddress(changes);
  const isNewest = ticket();
  const { depth = form.elements.depth.defaultValue, ante = "0", sizes = "one", at = "" } = readAddress();
  const node = await get("chart/", { depth, ante, sizes, at }).catch((refusal) => refusal);
  if (!isNewest()) return;
  [form.elements.depth.value, form.elements.ante.value] = [depth, ante];
  pressDepth(depth);
  pressSizes(sizes);
  byId("solution").hidden = node instanceof Error;
  setMessages(form, node instanceof Error ? { depth: node.message, ...node.fields } : {});
  if (node instanceof Error) return;
  shown = node;
  amendAddress({ depth, at: node.line.join(",") });
  explorer.show(node);
  sizeForm.reset();
  setMessages(sizeForm, {});
  sizeForm.hidden = !node.raises;
  byId("unusual").hidden = node.frequency > 0;
  byId("to-flop").hidden = node.ending !== "street";
  byId("to-flop").hash = addressOf({ depth, ante, line: typedLine(node) });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  visit({ depth: form.elements.depth.value, ante: form.elements.ante.value || "0", at: "" });
});
sizeForm.addEventListener("submit", (event) => {
  event.preventDefault();
  const [least, most] = shown.raises;
  const to = Math.round(sizeForm.elements.to.valueAsNumber * BIG_BLIND);
  if (to >= least && to <= most) visit({ at: [...shown.line, to].join(",") });
  else setMessages(sizeForm, { to: `Raise to between ${bigBlinds(least)} and ${bigBlinds(most)} big blinds.` });
});
addEventListener("hashchange", () => visit({}));
visit({});
