// The line above the table that says what is wrong.

import { element, redrawOnChange } from "../dom.js";
import { capitalise } from "../format.js";

const ERROR_SHOWN = 5000; // milliseconds

export function createTroubleLine(node) {
  const draw = redrawOnChange(node, (cause, links) => [
    `${capitalise(cause)}.`,
    ...Object.entries(links).map(([text, href]) => element("a", { href, text })),
  ]);
  let timer;

  /** `links` are addresses by their text. No cause hides the line. */
  function show(cause, links = {}) {
    clearTimeout(timer);
    node.hidden = !cause;
    draw(cause, links);
  }

  return {
    show,
    flash(cause) {
      show(cause);
      timer = setTimeout(show, ERROR_SHOWN, "");
    },
  };
}
