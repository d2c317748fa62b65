// The solved charts before the flop.

import { element } from "../js/dom.js";
import { BIG_BLIND, bigBlinds, percent } from "../js/format.js";
import { HAND_NAMES } from "../js/grid.js";
import { optionColours } from "../js/mix.js";
import { addressOf, amendAddress, readAddress } from "./address.js";
import { createExplorer } from "./explorer.js";
import { fill, setMessages, valuesOf } from "./fields.js";
import { CELLS } from "./holdings.js";
import { toast } from "./messages.js";
import { copyRange, nameRange } from "./naming.js";
import { gridCells, inBigBlinds, readingOf, shortValue } from "./readings.js";
import { createTickets, get, post } from "./requests.js";
import { rakeSegments, segments } from "./segments.js";
import { optionLabel, typedLine } from "./trail.js";

const byId = (id) => document.getElementById(id);
const AFRESH = { at: "", locks: "" }; // locks name the sizes of one tree
const [form, sizeForm] = [byId("depth-form"), byId("size-form")];
const explorer = createExplorer(byId("solution"), (line) => visit({ at: line.join(",") }), { cells, detail });
const pressDepth = segments(byId("depths"), (depth) => visit({ depth, ...AFRESH }));
const pressSizes = segments(byId("sizes"), (sizes) => visit({ sizes, ...AFRESH }));
const pressRake = rakeSegments(byId("rakes"), visit);
const TERMS = ["depth", "ante", "rake", "rake_cap"];
const ticket = createTickets();
let shown = null;

/** Each hand's mix, with its value on it. */
function cells(view) {
  const { node, seat } = view;
  return gridCells(view).map((drawn, cell) => {
    const { ev } = readingOf(node, seat, CELLS[cell]);
    return drawn.weight && ev !== null ? { ...drawn, text: shortValue(ev) } : drawn;
  });
}

/** Suits do not matter yet, so one holding speaks for its starting hand. */
function detail({ node, seat }, cell) {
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

async function visit(changes) {
  amendAddress(changes);
  const isNewest = ticket();
  const { sizes = "one", at = "", locks, ...address } = readAddress();
  const terms = Object.fromEntries(TERMS.map((name) => [name, address[name] ?? form.elements[name].defaultValue]));
  const { depth } = terms;
  const query = { ...terms, sizes, at };
  const node = await (locks ? post(`chart/?${new URLSearchParams(query)}`, { locks }) : get("chart/", query)).catch((refusal) => refusal);
  if (!isNewest()) return;
  byId("locked").hidden = !locks;
  fill(form, terms);
  pressRake(terms);
  pressDepth(depth);
  pressSizes(sizes);
  byId("solution").hidden = node instanceof Error;
  setMessages(form, node instanceof Error ? { depth: node.message || node.fields?.locks, ...node.fields } : {});
  byId("typed").open ||= node instanceof Error;
  if (node instanceof Error) return;
  shown = node;
  byId("typed").open ||= Number(terms.ante) > 0 || !form.querySelector("#depths [aria-pressed=true]") || !form.querySelector("#rakes [aria-pressed=true]");
  amendAddress({ depth, at: node.line.join(",") });
  explorer.show(node);
  sizeForm.reset();
  setMessages(sizeForm, {});
  sizeForm.hidden = !node.raises;
  byId("unusual").hidden = node.frequency > 0;
  const spot = { stack: depth, ante: terms.ante, rake: terms.rake, rake_cap: terms.rake_cap, sizes, actions: typedLine(node) };
  byId("drill").hidden = Boolean(node.ending || locks);
  byId("drill").href = `/train/drill/?${new URLSearchParams(Object.entries(spot).filter(([, value]) => value))}`;
  byId("to-flop").hidden = node.ending !== "street" || Boolean(locks);
  byId("to-flop").hash = addressOf({ ...terms, line: typedLine(node) });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  visit({ ...valuesOf(form), ...AFRESH });
});
sizeForm.addEventListener("submit", (event) => {
  event.preventDefault();
  const [least, most] = shown.raises;
  const to = Math.round(sizeForm.elements.to.valueAsNumber * BIG_BLIND);
  if (to >= least && to <= most) visit({ at: [...shown.line, to].join(",") });
  else setMessages(sizeForm, { to: `Raise to between ${bigBlinds(least)} and ${bigBlinds(most)} big blinds.` });
});
byId("copy-range").addEventListener("click", () => copyRange(shown.rangeTexts[explorer.view.seat], toast));
byId("save-range").addEventListener("click", () => {
  const name = `${explorer.seatNames[explorer.view.seat]} at ${form.elements.depth.value} bb after ${typedLine(shown) || "the blinds"}`;
  nameRange(shown.rangeTexts[explorer.view.seat], name, toast);
});
byId("unlock").addEventListener("click", () => visit({ locks: "" }));
addEventListener("hashchange", () => visit({}));
visit({});
