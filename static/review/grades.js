// Grades, as play/review/grading.py stores them.

import { element } from "../js/dom.js";
import { bigBlinds, capitalise, percent, signed } from "../js/format.js";
import { mixBars, optionName, STREET_NAMES } from "../js/mix.js";

const METHODS = { solver: "the solver", rollouts: "playing the hand out many times" };
const OUTDATED = {
  method: "From an earlier method, which measured the loss from Bluffr's mix and excused any action in it.",
  ranges: "From assumed ranges that have been edited since.",
};
const STATES = {
  queued: "Grading…",
  regrading: "Grading again… Each earlier grade stays until it is replaced.",
  failed: "This hand could not be graded.",
  not_asked: "Imported hands are graded on request, if your cards are known.",
};

export const markBadge = (grade) => element("span", { class: `badge mark-${grade.mark.toLowerCase()}`, text: `${grade.approximate ? "≈ " : ""}${grade.mark}` });

export const lossWords = (grade) => (grade.loss > 0 ? `EV loss ${bigBlinds(grade.loss)} bb, ${percent(grade.potShare)} of the pot.` : "No EV loss.");

/** For a hand against a modelled rival: both losses, and the best play against them. */
export function rivalWords({ rival, loss, street }) {
  const best = rival.options.reduce((one, other) => (other.value > one.value ? other : one));
  const words = (chips) => (chips > 0 ? `${bigBlinds(chips)} bb` : "none");
  const advice = rival.loss > 0 ? `, where ${optionName(best, street)} was best` : "";
  return `Loss against equilibrium: ${words(loss)}. Against ${rival.name}: ${words(rival.loss)}${advice}.`;
}

/** What Bluffr would do with those cards, and what each option is worth. */
export function valueBars(grade) {
  const bars = mixBars(grade.options, { choice: grade.choice, street: grade.street });
  [...bars.rows].forEach((row, index) => row.append(element("td", { class: "value", text: signed(grade.options[index].value) })));
  const headings = ["Bluffr would", "Value, bb"];
  if (grade.rival) {
    const against = (option) => grade.rival.options.find(({ move }) => move === option.move)?.value;
    const text = (value) => (value === undefined ? "" : signed(value));
    [...bars.rows].forEach((row, index) => row.append(element("td", { class: "value", text: text(against(grade.options[index])) })));
    headings.push("Against them");
  }
  bars.createTHead().append(element("tr", {}, element("td"), ...headings.map((text) => element("th", { scope: "col", text }))));
  return bars;
}

/** `links` go under it. */
export function gradeCard(grade, ...links) {
  return element(
    "div",
    { class: "decision graded" },
    element("div", { class: "decision-head" }, element("h3", { text: STREET_NAMES[grade.street] }), element("span", { text: lossWords(grade) }), markBadge(grade)),
    valueBars(grade),
    grade.rival && element("p", { class: "small", text: rivalWords(grade) }),
    element("p", { class: "note", text: basis(grade) }),
    grade.outdated && element("p", { class: "note outdated", text: OUTDATED[grade.outdated] }),
    links.some(Boolean) && element("p", { class: "row onward" }, ...links),
  );
}

function basis(grade) {
  const valued = `Valued by ${METHODS[grade.method]}, to within ${bigBlinds(Math.max(grade.precision, 1))} bb.`;
  const loss = grade.outdated === "method" ? "" : " The loss is the best value less yours, and zero within that precision.";
  return valued + loss + (grade.approximate ? " Approximate: the precision does not cover a wrongly assumed range." : "");
}

/** One line for each graded decision. `onSelect` gets its number. */
export function gradeList(grades, state, onSelect) {
  const lines = grades.map((grade) =>
    element(
      "button",
      { class: "grade-line", onclick: () => onSelect(grade.number) },
      element("span", { text: `${STREET_NAMES[grade.street]}: ${capitalise(grade.options[grade.choice].action)}` }),
      grade.outdated && element("span", { class: "outdated small", text: grade.outdated === "method" ? "earlier method" : "earlier range" }),
      grade.loss > 0 && element("span", { class: "muted", text: signed(-grade.loss) }),
      markBadge(grade),
    ),
  );
  const words = STATES[state] ?? (grades.length ? "" : "There was no decision to grade.");
  return [...lines, words && element("p", { class: "muted small", role: "status", text: words })];
}

/** A link that drills a graded decision of one's own hand, or with `play` replays from it. */
export function drillLink(hand, grade, text = "Drill this", play = undefined) {
  const query = new URLSearchParams({ hand, decision: grade.number, ...(play && { play }) });
  return element("a", { class: "button small", href: `/train/drill/?${query}`, text });
}
