// Choosing the size of a bet: pot fractions, a slider and a typed amount.

import { element } from "../dom.js";
import { BIG_BLIND, bigBlinds } from "../format.js";

const PRESETS = [
  { name: "Min", fraction: 0 },
  { name: "⅓ pot", fraction: 1 / 3 },
  { name: "½ pot", fraction: 1 / 2 },
  { name: "¾ pot", fraction: 3 / 4 },
  { name: "Pot", fraction: 1 },
  { name: "All-in", fraction: Infinity },
];
const OPENING_BET = 1 / 2; // of the pot
const OPENING_RAISE = 3 / 4;
const SLIDER_STEPS = 100;

/** Call, then raise by a fraction of the pot, within the legal limits. */
export function raiseByPot(turn, fraction) {
  return Math.min(Math.max(turn.highestBet + Math.round(fraction * turn.potAfterCall), turn.minTo), turn.maxTo);
}

/** The chips that a typed amount means, or what is wrong with it. */
export function readAmount(text, turn) {
  const figure = text.trim().replace(",", ".");
  if (!/^(\d+\.?\d{0,2}|\.\d{1,2})$/.test(figure)) return { problem: "Type big blinds, such as 2.5" };
  const chips = Math.round(Number(figure) * BIG_BLIND);
  if (chips < turn.minTo) return { problem: `The least is ${bigBlinds(turn.minTo)}` };
  return chips > turn.maxTo ? { problem: `The most is ${bigBlinds(turn.maxTo)}` } : { chips };
}

/** `onChange` gets {chips} or {problem}; `onSubmit` is Enter in the typed amount. */
export function createSizer({ onChange, onSubmit }) {
  let turn = null;

  const figures = PRESETS.map(() => element("small"));
  const presets = PRESETS.map(({ name }, index) =>
    element(
      "button",
      { type: "button", "aria-keyshortcuts": index + 1, onclick: () => pick(index) },
      element("span", { text: name }),
      " ",
      figures[index],
    ),
  );
  const slider = element("input", {
    type: "range",
    max: SLIDER_STEPS,
    "aria-label": "Size",
    oninput: () => choose(sliderAmount(), slider),
  });
  const typed = element("input", {
    type: "text",
    inputmode: "decimal",
    autocomplete: "off",
    "aria-label": "Amount in big blinds",
    onfocus: () => typed.select(),
    oninput: () => show(readAmount(typed.value, turn), typed),
    onkeydown: (event) => event.key === "Enter" && !event.repeat && onSubmit(event),
  });
  const node = element(
    "fieldset",
    { class: "sizer", "aria-label": "Size of your bet" },
    element("div", { class: "presets" }, ...presets),
    slider,
    element("label", { class: "amount" }, typed, element("span", { text: "bb" })),
  );

  // The slider is logarithmic, which gives most of its length to the sizes that people use.
  function sliderAmount() {
    const exact = turn.minTo * (turn.maxTo / turn.minTo) ** (slider.value / SLIDER_STEPS);
    const step = exact < 10 * BIG_BLIND ? 10 : 50;
    return Math.min(Math.max(Math.round(exact / step) * step, turn.minTo), turn.maxTo);
  }

  function show(amount, source) {
    typed.setAttribute("aria-invalid", Boolean(amount.problem));
    const sizes = PRESETS.map(({ fraction }) => raiseByPot(turn, fraction));
    const pressed = amount.chips === turn.maxTo ? sizes.length - 1 : sizes.indexOf(amount.chips);
    presets.forEach((button, index) => button.setAttribute("aria-pressed", index === pressed));
    if (amount.chips) {
      const place = Math.log(amount.chips / turn.minTo) / Math.log(turn.maxTo / turn.minTo);
      if (source !== slider) slider.value = SLIDER_STEPS * (turn.maxTo > turn.minTo ? place : 1);
      if (source !== typed) typed.value = bigBlinds(amount.chips);
      slider.setAttribute("aria-valuetext", `${bigBlinds(amount.chips)} big blinds`);
    }
    onChange(amount);
  }

  function choose(chips, source) {
    show({ chips }, source);
  }

  function pick(index) {
    if (turn && PRESETS[index]) choose(raiseByPot(turn, PRESETS[index].fraction));
  }

  return {
    node,
    pick,
    focusAmount: () => typed.focus(),
    /** Offer the sizes of a turn, or none. */
    reset(next) {
      turn = next?.minTo ? next : null;
      node.disabled = !turn;
      typed.value = "";
      presets.forEach((button, index) => {
        button.setAttribute("aria-pressed", false);
        figures[index].textContent = turn ? bigBlinds(raiseByPot(turn, PRESETS[index].fraction)) : "–";
      });
      if (!turn) return;
      // Going all-in should be a choice, and never the size that happened to be there.
      const usual = raiseByPot(turn, turn.highestBet ? OPENING_RAISE : OPENING_BET);
      choose(usual < turn.maxTo ? usual : turn.minTo);
    },
  };
}
