// "Bluffr's read": what it makes of the player, from the same numbers that bend its mix.

import { element, redrawOnChange } from "../dom.js";
import { capitalise, percent } from "../format.js";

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

function drawRead(read, isBluffr) {
  if (!read) return element("p", { class: "note", text: "Reads are off. From the next hand Bluffr neither watches nor adjusts." });
  const adjustments = read.adjustments.map((text) => element("li", { text }));
  return [
    element(
      "div",
      { class: "row spread" },
      element("strong", { class: "style", text: read.style ? capitalise(read.style) : "Still watching" }),
      element("span", { class: "badge", text: `${read.hands} ${read.hands === 1 ? "hand" : "hands"} seen` }),
    ),
    element("p", { class: "note", text: isBluffr ? read.summary : "This opponent keeps no read. Bluffr's waits for your return." }),
    element(
      "p",
      { class: "weight", title: "How much of its adjustments Bluffr dares to use. It rises as they win." },
      element("span", { text: "Exploit weight" }),
      element("i", { "--share": read.weight }),
      element("b", { text: percent(read.weight) }),
    ),
    adjustments.length
      ? element("ul", { class: "adjustments" }, ...adjustments)
      : element("p", { class: "note", text: "It is adjusting nothing." }),
    rateTable(read.rates),
  ];
}

export function createReadPanel(root, resetButton, link) {
  const show = redrawOnChange(root, drawRead);
  return (read, isBluffr) => {
    show(read, isBluffr);
    resetButton.hidden = !read;
    link.textContent = `Read: ${read ? (read.style ?? "watching") : "off"}`;
  };
}
