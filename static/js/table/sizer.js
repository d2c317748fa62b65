// Choosing the size of a bet: presets, a slider and a typed amount.

import { element } from "../dom.js";
import { BIG_BLIND, bigBlinds } from "../format.js";

const SLIDER_STEPS = 100;
const LARGEST_OPEN = 5 * BIG_BLIND;

const legal = (turn, chips) => Math.min(Math.max(Math.round(chips), turn.minTo), turn.maxTo);
/** Call, then raise by a fraction of the pot. */
const byPot = (name, fraction) => ({ name, size: (turn) => legal(turn, turn.highestBet + fraction * turn.potAfterCall) });
/** A multiple of the big blind, or of the last raise. */
const times = (factor) => ({ name: `${factor}x`, size: (turn) => legal(turn, factor * turn.highestBet) });

const LARGEST = [byPot("Pot", 1), byPot("All-in", Infinity)];
const PREFLOP = [times(2), times(2.5), times(3), times(4), ...LARGEST];
const POSTFLOP = [byPot("Min", 0), byPot("⅓ pot", 1 / 3), byPot("½ pot", 1 / 2), byPot("¾ pot", 3 / 4), ...LARGEST];

export const PRESET_COUNT = POSTFLOP.length;
export const isLimp = (turn, isPreflop) => isPreflop && turn.toCall > 0 && turn.highestBet <= BIG_BLIND;

/** 2.5x to open or to 4-bet, and 4x over a limp or an open. Later, half the pot, or three quarters to raise. */
function usualSize(turn, isPreflop) {
  if (!isPreflop) return POSTFLOP[turn.highestBet ? 3 : 2].size(turn);
  return times(isLimp(turn, isPreflop) || turn.highestBet > LARGEST_OPEN ? 2.5 : 4).size(turn);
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
  let sizes = [];

  const [names, figures] = ["span", "small"].map((tag) => POSTFLOP.map(() => element(tag)));
  const presets = names.map((name, index) =>
    element("button", { type: "button", "aria-keyshortcuts": index + 1, onclick: () => pick(index) }, name, " ", figures[index]),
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
    return legal(turn, Math.round(exact / step) * step);
  }

  /** `preset` is the one that was picked, where two have the same size. */
  function show(amount, source, preset) {
    typed.setAttribute("aria-invalid", Boolean(amount.problem));
    const pressed = amount.chips === turn.maxTo ? sizes.length - 1 : (preset ?? sizes.indexOf(amount.chips));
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
    if (turn) show({ chips: sizes[index] }, null, index);
  }

  return {
    node,
    pick,
    focusAmount: () => typed.focus(),
    /** Offer the sizes of a turn, or none. */
    reset(next, isPreflop) {
      turn = next?.minTo ? next : null;
      node.disabled = !turn;
      typed.value = "";
      typed.removeAttribute("aria-invalid");
      const menu = isPreflop ? PREFLOP : POSTFLOP;
      sizes = turn ? menu.map(({ size }) => size(turn)) : [];
      presets.forEach((button, index) => {
        button.setAttribute("aria-pressed", false);
        names[index].textContent = menu[index].name;
        figures[index].textContent = turn ? bigBlinds(sizes[index]) : "–";
      });
      if (!turn) return;
      // Going all-in should be a choice, and never the size that happened to be there.
      const usual = usualSize(turn, isPreflop);
      choose(usual < turn.maxTo ? usual : turn.minTo);
    },
  };
}
