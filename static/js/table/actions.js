// The action bar. Each action has its own place and its own key, so that a check can never turn into a call.

import { element } from "../dom.js";
import { bigBlinds, capitalise } from "../format.js";
import { createSizer } from "./sizer.js";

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
      keepingFocus(() => lock(true));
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
  next.word.textContent = "Next hand";
  next.slot.classList.add("whole");

  const sizer = createSizer({
    onChange(chosen) {
      amount = chosen;
      raise.node.disabled = !amount.chips;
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

  // A control that vanishes under the keyboard would send the user back to the top of the page.
  function keepingFocus(change) {
    const focused = node.contains(document.activeElement) && document.activeElement;
    change();
    if (focused && (focused.matches(":disabled") || !focused.offsetParent)) node.focus({ preventScroll: true });
  }

  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("input:not([type=range], [type=checkbox]), select, textarea");
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (typing || modified || event.repeat || document.body.dataset.hotkeys === "off") return;
    const key = event.key.toLowerCase();
    const idle = event.target === document.body || event.target === node;
    const button = { f: fold, k: check, x: check, c: call, r: raise, b: raise, n: next, " ": idle && next }[key];
    if (button && !button.node.hidden) button.node.click();
    else if (key === "a") sizer.focusAmount();
    else if (/^[1-9]$/.test(key)) sizer.pick(key - 1);
    else return;
    event.preventDefault();
  });

  function render(scene) {
    turn = scene.turn;
    const key = JSON.stringify([scene.id, scene.log.length, turn]);
    if (key !== drawn) sizer.reset(turn);
    drawn = key;
    fold.node.hidden = call.node.hidden = !turn?.toCall;
    check.node.hidden = !turn || turn.toCall > 0;
    raise.node.hidden = !turn?.minTo;
    next.node.hidden = next.slot.hidden = !(scene.result && onNext);
    call.figure.textContent = turn?.toCall ? bigBlinds(turn.toCall) : "";
    lock(false);
  }

  render({ turn: null, log: [] });
  return { node, render: (scene) => keepingFocus(() => render(scene)) };
}
