// "Bluffr's read": what it makes of the player, from the same numbers that bend its mix.

import { element, redrawOnChange } from "../dom.js";
import { capitalise, counted, percent } from "../format.js";

const RESTING = "Under 20 big blinds, or with antes, Bluffr neither uses its read nor adds to it.";

function rateRow({ label, rate, norm, chances, evidence, lean }) {
  const seen = Math.round(chances);
  return element(
    "tr",
    { class: lean !== 0 && "leaning" },
    element("th", { scope: "row", text: label }),
    element("td", { text: rate === null ? "–" : percent(rate) }),
    element("td", { class: "muted", text: percent(norm) }),
    element("td", { class: "evidence", "--share": evidence, title: `Evidence ${percent(evidence)}` }, element("span", { text: seen })),
  );
}

function rateTable(rates) {
  const head = element("tr", {}, ...["Habit", "You", "Norm", "Chances"].map((text) => element("th", { scope: "col", text })));
  return element("table", { class: "rates" }, element("thead", {}, head), element("tbody", {}, ...rates.map(rateRow)));
}

const note = (text) => element("p", { class: "note", text });
const adjustmentList = (texts) => element("ul", { class: "adjustments" }, ...texts.map((text) => element("li", { text })));

/** `outdated` are those of a hand that was dealt before the read was reset, or switched on or off. */
function drawAdjustments(current, outdated) {
  if (outdated?.length) return [note("Until this hand ends, Bluffr still plays by the read that it was dealt with:"), adjustmentList(outdated)];
  if (outdated && current.length) return [note("From the next hand:"), adjustmentList(current)];
  return [current.length ? adjustmentList(current) : note("It is adjusting nothing.")];
}

function drawRead(read, isBluffr, outdated, applies) {
  if (!read) return [note("Reads are off, so Bluffr is not watching you."), ...drawAdjustments([], outdated)];
  return [
    element(
      "div",
      { class: "row spread" },
      element("strong", { class: "style", text: read.style ? capitalise(read.style) : "Still watching" }),
      element("span", { class: "badge", text: `${counted(read.hands, "hand")} seen` }),
    ),
    note(isBluffr ? (applies ? read.summary : RESTING) : "This opponent keeps no read. Bluffr's waits for your return."),
    element(
      "p",
      { class: "weight", title: "How much of its adjustments Bluffr dares to use. It rises as they win." },
      element("span", { text: "Exploit weight" }),
      element("i", { "--share": read.weight }),
      element("b", { text: percent(read.weight) }),
    ),
    ...(applies ? drawAdjustments(read.adjustments, outdated) : []),
    rateTable(read.rates),
  ];
}

export function createReadPanel(root, resetButton, link) {
  const show = redrawOnChange(root, drawRead);
  return (read, isBluffr, outdated, applies) => {
    show(read, isBluffr, outdated, applies);
    resetButton.hidden = !read;
    link.textContent = `Read: ${read ? (read.style ?? "watching") : "off"}`;
  };
}
