// A mix of actions, drawn as bars. An option is {name, action, to, probability}.

import { element } from "./dom.js";
import { bigBlinds, capitalise, percent } from "./format.js";

export const STREET_NAMES = ["Preflop", "Flop", "Turn", "River"];

const BET_COLOURS = 5; // and a sixth for all-in
const SOURCES = { blueprint: "From the blueprint", search: "From search", rule: "By rule" };

const isBet = (option) => option.action === "bet" || option.action === "raise";
const isAllIn = (option) => /all-in/i.test(option.name);
const rank = (option) => (option.action === "fold" ? -1 : option.to);
const sameAction = (one, other) => one.action === other.action && one.to === other.to;

/** Blue folds, green calls, and bets that darken as they grow. */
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
export function mixBars(options, { choice, plain, colours, headings = ["Plain", "Adjusted"] } = {}) {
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
        { scope: "row", text: capitalise(option.name) },
        isBet(option) && option.to > 0 && element("small", { text: ` ${bigBlinds(option.to)}` }),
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
      element("span", { class: "muted", text: `Confidence ${percent(decision.confidence)}` }),
      sourceBadge(decision.source),
    ),
    mixBars(decision.options, { choice: decision.choice, plain: decision.plain_options }),
    ...notes.map((text) => element("p", { class: "note", text })),
  );
}
