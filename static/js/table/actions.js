// The action bar. Each action has its own place and its own key, so that a check can never turn into a call.

import { element } from "../dom.js";
import { bigBlinds, capitalise } from "../format.js";
import { listenForHotkeys } from "./hotkeys.js";
import { PRESET_COUNT, createSizer, isLimp } from "./sizer.js";

const DOUBLE_CLICK = 500; // milliseconds

export function createActionBar({ onAction, onNext }) {
  let turn = null;
  let amount = {};
  let locked = false;
  let lastPressed = -Infinity;
  let drawn;

  function createButton(kind, key, press) {
    const [word, figure] = [element("span", { text: capitalise(kind) }), element("b")];
    const onclick = (event) => {
      if (locked || (event.detail > 1 && event.timeStamp - lastPressed < DOUBLE_CLICK)) return;
      lastPressed = event.timeStamp;
      suspend();
      press();
    };
    const node = element("button", { type: "button", class: kind, "aria-keyshortcuts": key, onclick }, word, " ", figure);
    return { node, word, figure, slot: element("div", { class: "slot", "data-name": capitalise(kind), "data-key": key }, node) };
  }

  const betWord = () => (turn.highestBet ? "raise" : "bet");
  const fold = createButton("fold", "F", () => onAction({ action: "fold" }));
  const check = createButton("check", "K", () => onAction({ action: "check" }));
  const call = createButton("call", "C", () => onAction({ action: "call" }));
  const raise = createButton("raise", "R", () => onAction({ action: betWord(), to: amount.chips }));
  const next = createButton("next", "N", () => onNext());
  next.slot.classList.add("whole");

  const sizer = createSizer({
    onChange(chosen) {
      amount = chosen;
      raise.node.disabled = locked || !amount.chips;
      const usual = betWord() === "bet" ? "Bet" : "Raise to";
      raise.word.textContent = amount.chips === turn.maxTo ? `${capitalise(betWord())} all-in` : usual;
      raise.figure.textContent = amount.problem ?? bigBlinds(amount.chips);
    },
    onSubmit(event) {
      event.preventDefault();
      raise.node.click();
    },
  });
  const buttons = element("div", { class: "buttons" }, fold.slot, check.slot, call.slot, raise.slot, next.slot);
  const node = element("div", { class: "action-bar", role: "group", "aria-label": "Your actions", tabindex: -1 }, sizer.node, buttons);

  function lock(on) {
    locked = on;
    for (const button of [fold, check, call, raise, next]) button.node.disabled = on;
    raise.node.disabled ||= !amount.chips;
  }

  function suspend() {
    keepingFocus(() => lock(true));
  }

  // A control that vanishes under the keyboard would send the user back to the top of the page.
  function keepingFocus(change) {
    const focused = node.contains(document.activeElement) && document.activeElement;
    change();
    if (focused && (focused.matches(":disabled") || !focused.offsetParent)) node.focus({ preventScroll: true });
  }

  const keys = { a: sizer.focusAmount };
  for (const [letters, button] of Object.entries({ f: fold, kx: check, c: call, rb: raise, "n ": next })) {
    for (const letter of letters) keys[letter] = () => button.node.hidden || button.node.click();
  }
  for (let index = 0; index < PRESET_COUNT; index++) keys[index + 1] = () => sizer.pick(index);
  listenForHotkeys(node, keys);

  function render(scene) {
    turn = scene.turn;
    const isPreflop = !scene.board.length;
    const key = JSON.stringify([scene.id, scene.log.length, turn]);
    if (key !== drawn) sizer.reset(turn, isPreflop);
    drawn = key;
    fold.node.hidden = call.node.hidden = !turn?.toCall;
    check.node.hidden = !turn || turn.toCall > 0;
    raise.node.hidden = !turn?.minTo;
    next.word.textContent = scene.onward ?? "Next hand";
    next.node.hidden = next.slot.hidden = !(scene.result && onNext);
    call.figure.textContent = turn?.toCall ? bigBlinds(turn.toCall) : "";
    const limps = turn && isLimp(turn, isPreflop);
    call.word.textContent = limps ? "Limp" : "Call";
    call.node.ariaLabel = limps ? `Call ${call.figure.textContent}, a limp` : null;
    lock(false);
  }

  render({ turn: null, log: [], board: [] });
  return { node, render: (scene) => keepingFocus(() => render(scene)), suspend };
}
