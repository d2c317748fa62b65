// The form in which a spot is set up.

import { createDeck, cardsIn } from "./deck.js";
import { fill, setMessage, setMessages, valuesOf } from "./fields.js";
import { createPainter } from "./painter.js";
import { get } from "./requests.js";

const FULL_BOARD = 5;

export function createEditor(form) {
  const boardField = form.elements.board;
  const board = () => cardsIn(boardField.value);
  const slider = form.querySelector("#brush");
  const painters = [...form.querySelectorAll(".painter")].map((root) =>
    createPainter(root, { board, brush: () => slider.value / 100 }),
  );

  const deck = createDeck("Cards for the board", (card) => {
    const cards = board().includes(card) ? board().filter((other) => other !== card) : [...board(), card];
    if (cards.length <= FULL_BOARD) boardField.value = cards.join(" ");
    onBoardChange();
  });

  function onBoardChange() {
    setMessage(boardField, "");
    deck.choose(board());
    for (const painter of painters) painter.draw();
  }

  function set(values) {
    fill(form, values);
    setMessages(form, {});
    onBoardChange();
    for (const painter of painters) painter.read();
  }

  /** Take the pot, the stack and both ranges from Bluffr's play of the line. */
  async function fillFromLine(isWanted = () => true) {
    const { board: cards, depth, ante, line } = valuesOf(form);
    try {
      const values = await get("line/", { board: cards, depth, ante, line });
      if (isWanted()) set(values);
    } catch (refusal) {
      if (isWanted()) setMessages(form, { line: refusal.message, ...refusal.fields });
    }
  }

  const showBrush = () => (form.querySelector("#brush-weight").textContent = `${slider.value}%`);
  form.querySelector("#deck").replaceChildren(deck.node);
  boardField.addEventListener("input", onBoardChange);
  slider.addEventListener("input", showBrush);
  form.querySelector("#from-line").addEventListener("click", () => fillFromLine());
  form.querySelector("#line-fields").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    fillFromLine();
  });

  return {
    fillFromLine,
    /** Fields that `values` leaves out go back to their defaults. */
    load(values) {
      form.reset();
      showBrush();
      set(values);
    },
  };
}
