// What a drill shows after the answer, as play/train/showing.py describes it.

import { element } from "../js/dom.js";
import { bigBlinds, capitalise, percent } from "../js/format.js";
import { createGrid, HAND_NAMES } from "../js/grid.js";
import { optionColours, optionName } from "../js/mix.js";
import { lossWords, markBadge, valueBars } from "../review/grades.js";

const SELDOM = 0.005;

const byId = (id) => document.getElementById(id);
const grid = createGrid(byId("grid"), { label: "What your whole range does here" });

function returnWords(days) {
  if (days === null) return "";
  return days > 1 ? `Returns in ${days} days` : days ? "Returns tomorrow" : "Due today";
}

/** The grade and the sentence. */
export function verdict(feedback) {
  const played = feedback.options[feedback.choice];
  const notes = [feedback.counted ? "" : "Only your first answer counts", returnWords(feedback.returnsIn)].filter(Boolean);
  return [
    element(
      "p",
      { class: "row verdict-head" },
      markBadge(feedback),
      element("b", { text: capitalise(optionName(played, feedback.street)) }),
      element("span", { text: !feedback.loss && played.probability < SELDOM ? "Too close to measure, though Bluffr would not play it." : lossWords(feedback) }),
      element("span", { class: "muted small", text: notes.join(" · ") }),
    ),
    element("p", { class: "why", text: feedback.why }),
  ];
}

/** Every option and the range's grid; nothing for null. */
export function showDetails(feedback) {
  byId("options").hidden = byId("range").hidden = !feedback;
  if (!feedback) return;
  const { options, range, street } = feedback;
  const basis = `Values are accurate to about ${bigBlinds(Math.max(feedback.precision, 1))} bb, so a smaller gap is no loss.`;
  byId("options").replaceChildren(element("div", { class: "graded" }, valueBars(feedback)), element("p", { class: "note", text: basis }));

  const colours = optionColours(options);
  const names = options.map((option) => capitalise(optionName(option, street)));
  byId("legend").replaceChildren(
    ...names.map((name, place) => element("span", { "--ink": colours[place], text: `${name} ${percent(range.shares[place])}` })),
  );
  grid.render(
    range.weights.map((weight, cell) => {
      const played = range.mixes[cell].flatMap((share, place) => (share >= 0.005 ? `${names[place].toLowerCase()} ${percent(share)}` : []));
      return {
        weight,
        parts: range.mixes[cell].map((share, place) => ({ share, colour: colours[place] })),
        title: `${HAND_NAMES[cell]}: ${weight >= 0.005 ? played.join(", ") : "not in your range"}`,
      };
    }),
  );
  byId("grid").querySelectorAll(".cell").forEach((node, cell) => node.classList.toggle("held", cell === range.cell));
}
