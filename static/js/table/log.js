// The action log, on the page and for a screen reader.

import { cardName, inReadingOrder, inlineCards } from "../cards.js";
import { element } from "../dom.js";
import { bigBlinds } from "../format.js";

export function drawLog(root, lines) {
  const items = lines.map(({ text, street, cards }) =>
    element("li", { class: street && "street", text }, cards?.length && " ", cards?.length && inlineCards(cards)),
  );
  root.replaceChildren(element("ol", { class: "action-log" }, ...items));
  root.scrollTop = root.scrollHeight;
}

/** What has happened since the previous scene, in words. */
export function news(previous, scene) {
  const sameHand = previous?.id === scene.id && previous.log.length <= scene.log.length;
  const lines = scene.log.slice(sameHand ? previous.log.length : 0);
  const words = lines.map(({ text, cards }) => `${text} ${inReadingOrder(cards ?? []).map(cardName).join(", ")}`.trim());
  if (scene.turn && (lines.length || !previous?.turn)) {
    words.push(scene.turn.toCall ? `Your turn, ${bigBlinds(scene.turn.toCall)} to call` : "Your turn");
  }
  return words.join(". ");
}
