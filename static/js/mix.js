// A mix of actions, drawn as bars. An option is {name, action, to, probability}.

import { element } from "./dom.js";
import { BIG_BLIND, bigBlinds, capitalise, percent } from "./format.js";

export const STREET_NAMES = ["Preflop", "Flop", "Turn", "River"];

const BET_COLOURS = 5; // and a sixth for all-in
const SOURCES = { blueprint: "Presolved", search: "Solved live", rule: "By rule", model: "Modelled" };
const EVEN = 0.1; // the confidence below which a mix is called even
const [PURE, CLEAR] = [0.995, 0.75]; // probabilities of the likeliest option

const isBet = (option) => option.action === "bet" || option.action === "raise";
const isAllIn = (option) => /all-in/i.test(option.name);
const rank = (option) => (option.action === "fold" ? -1 : option.to);
const sameAction = (one, other) => one.action === other.action && one.to === other.to;

/** Before the flop a raise goes by what it raises to, and a call of the big blind is a limp. */
export function optionName(option, street) {
  if (street !== 0 || isAllIn(option)) return option.name;
  if (isBet(option)) return `raise to ${bigBlinds(option.to)}`;
  return option.action === "call" && option.to === BIG_BLIND ? "limp" : option.name;
}

/** Blue folds, green calls, and bets that turn from amber to violet as they grow. */
export function optionColours(options) {
  const sizes = options.filter((option) => isBet(option) && !isAllIn(option)).map((option) => option.to).sort((a, b) => a - b);
  return options.map((option) => {
    if (!isBet(option)) return option.action === "fold" ? "var(--fold)" : "var(--call)";
    if (isAllIn(option)) return `var(--bet-${BET_COLOURS + 1})`;
    const place = (sizes.indexOf(option.to) + 0.5) / sizes.length;
    return `var(--bet-${1 + Math.floor(place * BET_COLOURS)})`;
  });
}

/** One bar for each option. `choice` is the index of the one taken; `plain` is a mix to set beside it. */
export function mixBars(options, { choice, plain, colours, street, headings = ["Plain", "Adjusted"] } = {}) {
  const dropped = (plain ?? []).filter((old) => !options.some((option) => sameAction(option, old)));
  const shown = [...options, ...dropped.map((old) => ({ ...old, probability: 0 }))];
  const chosen = options[choice];
  if (dropped.length) shown.sort((one, other) => rank(one) - rank(other));
  colours ??= optionColours(shown);

  const bar = (probability, colour) =>
    element("td", { class: "bar", "--share": probability, "--colour": colour }, element("span", { text: percent(probability) }));
  const rows = shown.map((option, index) =>
    element(
      "tr",
      { class: option === chosen && "chosen" },
      element(
        "th",
        { scope: "row", text: capitalise(optionName(option, street)) },
        isBet(option) && option.to > 0 && optionName(option, street) === option.name && element("small", { text: ` ${bigBlinds(option.to)}` }),
        option === chosen && element("span", { class: "unseen", text: " (chosen)" }),
      ),
      plain && bar(plain.find((old) => sameAction(old, option))?.probability ?? 0, colours[index]),
      bar(option.probability, colours[index]),
    ),
  );
  const head = plain && element("tr", {}, element("td"), ...headings.map((text) => element("th", { scope: "col", text })));
  return element("table", { class: plain ? "mix compared" : "mix" }, element("tbody", {}, head, ...rows));
}

export function sourceBadge(source) {
  return element("span", { class: source === "search" ? "badge accent" : "badge", text: SOURCES[source] ?? source });
}

/** Low confidence is no doubt: the strategy mixes on purpose. */
function howMixed({ options, confidence }) {
  const likeliest = Math.max(...options.map((option) => option.probability));
  if (likeliest >= PURE) return "Every time";
  if (confidence < EVEN) return "An even mix";
  return likeliest >= CLEAR ? "A clear favourite" : "A mix";
}

/** A stored decision: its options, choice, confidence and source, and whatever bent it. */
export function decisionCard(decision) {
  const notes = [decision.fallback, ...(decision.notes ?? [])].filter(Boolean);
  return element(
    "div",
    { class: "decision" },
    element(
      "div",
      { class: "decision-head" },
      element("h3", { text: STREET_NAMES[decision.street] }),
      element("span", { class: "muted", text: howMixed(decision), title: `Confidence ${percent(decision.confidence)}: 0% is an even mix, and 100% one action` }),
      sourceBadge(decision.source),
    ),
    mixBars(decision.options, { choice: decision.choice, plain: decision.plain_options, street: decision.street }),
    ...notes.map((text) => element("p", { class: "note", text })),
  );
}
