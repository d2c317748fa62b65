// Both whole ranges at a node, and beside them the unlocked ones.

import { element } from "../js/dom.js";
import { bigBlinds, percent } from "../js/format.js";
import { mixBars } from "../js/mix.js";
import { liveOn } from "./holdings.js";
import { inBigBlinds, readingOf } from "./readings.js";
import { spokenName } from "./trail.js";

const ENDINGS = { fold: "The hand ends in a fold", showdown: "The hand goes to a showdown", street: "This street is over" };

function player(node, name, seat) {
  const [{ ev, equity }, before] = [node, node.unlocked].map((one) => one && readingOf(one, seat, liveOn(node.board)));
  if (equity === null) return null;
  const text = ` equity ${(100 * equity).toFixed(1)}%${ev === null ? "" : ` · EV ${inBigBlinds(ev)}`}`;
  const unlocked = before && before.ev !== null && element("span", { class: "muted", text: ` (unlocked ${inBigBlinds(before.ev)})` });
  return element("span", {}, element("b", { text: name }), text, unlocked);
}

export function overview(node, seatNames) {
  const title = node.ending ? ENDINGS[node.ending] : `${seatNames[node.actor]} to act`;
  const facts = `Pot ${bigBlinds(node.pot)} · reached ${percent(node.frequency)}`;
  const players = seatNames.map((name, seat) => player(node, name, seat)).filter(Boolean);
  const unreached = node.frequency === 0 && node.board.length > 0 && element("p", { class: "note", text: "No hand plays this line." });
  const named = (one) => one?.trail.at(-1).options.map((option) => ({ ...option, name: spokenName(option) }));
  return [
    element("div", { class: "row spread" }, element("h2", { text: title }), element("span", { class: "muted small", text: facts })),
    unreached || (!node.ending && mixBars(named(node), { plain: named(node.unlocked), headings: ["Unlocked", "Locked"] })),
    players.length > 0 && element("p", { class: "row spread small" }, ...players),
  ].filter(Boolean);
}
