// The table. It draws a scene, as play/hands/scene.py describes it, and knows nothing of where scenes come from.

import { cardElement, inReadingOrder } from "../cards.js";
import { element, redrawOnChange } from "../dom.js";
import { bigBlinds, signed, tone } from "../format.js";
import { createActionBar } from "./actions.js";
import { chipPiles, wager } from "./chips.js";
import { drawLog, news } from "./log.js";

const BUTTON = 1;

/** A row of cards in which only the new ones are dealt again. */
function createCardRow(properties) {
  const node = element("div", properties);
  let keys = [];
  function render(id, cards) {
    const wanted = cards.map((card) => `${id} ${card}`);
    let kept = 0;
    while (kept < wanted.length && wanted[kept] === keys[kept]) kept++;
    while (node.children.length > kept) node.lastChild.remove();
    cards.slice(kept).forEach((card, order) => node.appendChild(cardElement(card)).style.setProperty("--order", order));
    keys = wanted;
  }
  return { node, render };
}

function createSeat(side) {
  const cards = createCardRow({ class: "hole" });
  const [name, stack, label, said] = ["name", "behind", "made", "said"].map((kind) => element("div", { class: kind }));
  const button = element("div", { class: "dealer", role: "img", "aria-label": "Dealer button", text: "D" });
  const plate = element("div", { class: "plate" }, name, stack);
  const node = element("div", { class: `seat ${side}`, role: "group", hidden: true }, cards.node, plate, label, said, button);
  const front = element("div", { class: `front ${side}` });
  const drawSaid = redrawOnChange(said, (text) => text && element("span", { class: text.split(" ")[0].toLowerCase(), text }));
  const drawFront = redrawOnChange(front, (id, who, bet, won) =>
    won ? wager(won, `${who} won`, "won") : bet > 0 && wager(bet, `${who} bet`, "bet"),
  );

  function render(scene, place) {
    const seat = scene.seats[place];
    node.hidden = false;
    node.setAttribute("aria-label", seat.name);
    node.classList.toggle("acting", scene.actor === place);
    node.classList.toggle("folded", Boolean(seat.folded));
    node.classList.toggle("winner", seat.won > 0);
    cards.render(scene.id, seat.cards ? inReadingOrder(seat.cards) : [null, null]);
    name.textContent = seat.name;
    stack.textContent = seat.stack > 0 || scene.result ? `${bigBlinds(seat.stack)} bb` : "All-in";
    label.textContent = seat.label ?? "";
    button.hidden = place !== BUTTON;
    drawSaid(seat.said ?? "");
    drawFront(scene.id, seat.name, seat.bet, seat.won);
  }
  return { node, front, render };
}

function potOrResult(middle, total, result, heroName) {
  if (!result) return total > 0 && [chipPiles(middle), element("span", { class: "total" }, "Pot ", element("b", { text: bigBlinds(total) }))];
  const net = result.net ? element("b", { class: tone(result.net), text: ` ${signed(result.net)} bb` }) : null;
  return element("span", { class: "result", text: result.text }, result.net < 0 && ` · ${heroName}`, net);
}

/** Without `onAction` there is no action bar. `log` is an element to keep the action log in. */
export function createTable(root, { onAction, onNext, log } = {}) {
  const [far, near] = [createSeat("far"), createSeat("near")];
  const board = createCardRow({ class: "board", role: "group", "aria-label": "Board" });
  const pot = element("div", { class: "pot" });
  const drawPot = redrawOnChange(pot, potOrResult);
  const centre = element("div", { class: "centre" }, pot, board.node);
  const stage = element("div", { class: "stage" }, element("div", { class: "felt" }), far.node, far.front, centre, near.front, near.node);
  const bar = onAction && createActionBar({ onAction, onNext });
  const announcer = element("div", { class: "unseen", "aria-live": "polite", "aria-atomic": "false" });
  root.replaceChildren(element("div", { class: "poker-table" }, element("div", { class: "stage-box" }, stage), bar?.node, announcer));

  let previous = null;
  return {
    /** Take no action until the next scene. */
    suspend: () => bar.suspend(),
    render(scene) {
      far.render(scene, 1 - scene.hero);
      near.render(scene, scene.hero);
      board.render(scene.id, scene.board);
      drawPot(scene.pot, scene.pot + scene.seats[0].bet + scene.seats[1].bet, scene.result, scene.seats[scene.hero].name);
      bar?.render(scene);
      if (log) drawLog(log, scene.log);
      if (previous?.id !== scene.id) announcer.replaceChildren();
      const text = news(previous, scene);
      if (text) announcer.append(element("p", { text }));
      previous = scene;
    },
  };
}
