// The blueprint's charts before the flop.

import { bigBlinds } from "../js/format.js";
import { addressOf, amendAddress, readAddress } from "./address.js";
import { createExplorer, segments } from "./explorer.js";
import { setMessages } from "./fields.js";
import { createTickets, get } from "./requests.js";

const byId = (id) => document.getElementById(id);
const form = byId("depth-form");
const field = form.elements.depth;
const explorer = createExplorer(byId("solution"), (line) => visit({ at: line.join(",") }));
const pressDepth = segments(byId("depths"), (depth) => visit({ depth }));
const ticket = createTickets();

function typedLine({ trail, line }) {
  const taken = line.map((move, place) => trail[place].options.find((option) => option.move === move));
  return taken.map(({ action, move, to }) => (move > 0 ? `${action} ${bigBlinds(to)}` : action)).join(", ");
}

async function visit(changes) {
  amendAddress(changes);
  const isNewest = ticket();
  const { depth = field.defaultValue, at = "" } = readAddress();
  const node = await get("chart/", { depth, at }).catch((refusal) => refusal);
  if (!isNewest()) return;
  field.value = depth;
  pressDepth(depth);
  byId("solution").hidden = node instanceof Error;
  setMessages(form, node instanceof Error ? { depth: node.message, ...node.fields } : {});
  if (node instanceof Error) return;
  amendAddress({ depth, at: node.line.join(",") });
  explorer.show(node);
  byId("to-flop").hidden = node.ending !== "street";
  byId("to-flop").hash = addressOf({ depth, line: typedLine(node) });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  visit({ depth: field.value });
});
addEventListener("hashchange", () => visit({}));
visit({});
