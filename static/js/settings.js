// The settings page: a preview of what the dials do to a sample range.

import { inlineCards } from "./cards.js";
import { element, readJson } from "./dom.js";
import { percent } from "./format.js";
import { HAND_NAMES, createGrid } from "./grid.js";
import { mixBars } from "./mix.js";
import { shareSettings } from "./tabs.js";

const KINDS = [
  { action: "fold", names: ["fold", "fold"], colour: "var(--fold)" },
  { action: "call", names: ["check", "call"], colour: "var(--call)" },
  { action: "bet", names: ["bet", "raise"], colour: "var(--bet-3)" },
];

const root = document.getElementById("preview");
const dials = [...document.querySelectorAll(".dial [type=range]")];
const chooser = element("select", { "aria-label": "Sample spot", onchange: draw });
const [board, bars, gridBox] = [element("span"), element("div"), element("div")];
const problem = element("p", { class: "notice error", role: "alert", hidden: true, text: "The preview cannot be loaded." });
const grid = createGrid(gridBox, { label: "What Bluffr does with each starting hand at this setting" });
root.append(element("div", { class: "row spread" }, element("h2", { text: "Preview" }), board), chooser, problem, bars, gridBox);

let spots = [];
let loading = false;
let needsABet = false;

const facesBet = (spot) => spot.plain.fold > 0 || spot.adjusted.fold > 0;

function draw() {
  if (needsABet) chooser.selectedIndex = spots.findIndex(facesBet);
  needsABet = false;
  const spot = spots[chooser.selectedIndex];
  const facingBet = facesBet(spot);
  const nameOf = (kind) => kind.names[Number(facingBet)];
  const kinds = KINDS.slice(facingBet ? 0 : 1);
  const options = (mix) => kinds.map((kind) => ({ name: nameOf(kind), action: kind.action, probability: mix[kind.action] }));
  const style = { colours: kinds.map((kind) => kind.colour), headings: ["At 0", "With your dials"] };
  board.replaceChildren(inlineCards(spot.board));
  bars.replaceChildren(mixBars(options(spot.adjusted), { plain: options(spot.plain), ...style }));
  grid.render(
    spot.cells.map(({ weight, adjusted }, cell) => {
      const words = KINDS.flatMap((kind, index) => (adjusted[index] ? [`${nameOf(kind)} ${percent(adjusted[index])}`] : []));
      const parts = KINDS.map(({ colour }, index) => ({ share: adjusted[index], colour }));
      return { weight: Math.ceil(weight), parts, title: `${HAND_NAMES[cell]}: ${words.join(", ") || "not in its range"}` };
    }),
  );
}

const query = () => String(new URLSearchParams(dials.map((dial) => [dial.name, dial.value])));

/** One request at a time, and always a last one for where the sliders came to rest. */
async function refresh() {
  for (const dial of dials) {
    const shown = dial.valueAsNumber > 0 ? `+${dial.value}` : dial.value.replace("-", "−");
    document.querySelector(`[data-value-of=${dial.name}]`).textContent = shown;
  }
  if (loading) return;
  loading = true;
  const asked = query();
  const response = await fetch(`${root.dataset.url}?${asked}`).catch(() => null);
  problem.hidden = Boolean(response?.ok);
  spots = (await response?.json().catch(() => null))?.spots ?? spots;
  if (!chooser.length) chooser.append(...spots.map(({ title }) => element("option", { text: title })));
  if (spots.length) draw();
  loading = false;
  if (query() !== asked) refresh();
}

for (const dial of dials) {
  dial.addEventListener("input", () => {
    needsABet = dial.name === "looseness"; // it changes nothing where there is no bet to call
    refresh();
  });
}
refresh();
shareSettings(readJson("stored-settings"));
