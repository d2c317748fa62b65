// The coach beside the table: a hint on request, and the grades of the last hand.

import { element } from "../js/dom.js";
import { bigBlinds, capitalise } from "../js/format.js";
import { optionName, STREET_NAMES } from "../js/mix.js";
import { listenForHotkeys } from "../js/table/hotkeys.js";
import { drillLink, markBadge, rivalWords, valueBars } from "../review/grades.js";
import { poll } from "../review/requests.js";
import { ask } from "./requests.js";

const note = (text) => element("p", { class: "note", text });

function gradeLine(hand, grade) {
  const played = optionName(grade.options[grade.choice], grade.street);
  const best = grade.options.reduce((one, other) => (other.value > one.value ? other : one));
  return element(
    "div",
    { class: "decision" },
    element("div", { class: "decision-head" }, element("h3", { text: STREET_NAMES[grade.street] }), capitalise(played), markBadge(grade)),
    grade.loss > 0 && note(`EV loss ${bigBlinds(grade.loss)} bb: ${optionName(best, grade.street)} was best.`),
    grade.rival && note(rivalWords(grade)),
    element("p", { class: "row onward" }, drillLink(hand, grade, "Replay from here", "replay"), grade.loss > 0 && drillLink(hand, grade)),
  );
}

/** `onAssisted` is called once a hint has marked the hand. The result takes each state's hand, and whether the coach is on. */
export function createCoach(root, onAssisted) {
  const [button, advice, grades] = ["hint", "advice", "coach-grades"].map((id) => document.getElementById(id));
  let moment = null; // the player's decision, while it is theirs
  let graded = null; // the hand whose grades are shown

  async function hint() {
    const asked = moment;
    button.disabled = true;
    advice.replaceChildren(note("Solving this spot…"));
    const answer = await ask("/train/hint/", asked).catch((error) => error);
    onAssisted();
    if (asked !== moment) return;
    button.disabled = !(answer instanceof Error);
    if (answer instanceof Error) advice.replaceChildren(note(answer.message));
    else advice.replaceChildren(element("p", { class: "small", text: answer.why }), valueBars({ ...answer, choice: undefined }));
  }

  function follow(hand) {
    graded = hand;
    grades.replaceChildren(note("Grading…"));
    poll(`/hands/${hand}/grades/`, async (response) => {
      const { grades: found, grading } = await response.json();
      if (hand !== graded) return false;
      const words = { queued: "Grading…", done: found.length ? "" : "You had no decision." }[grading] ?? "This hand could not be graded.";
      const title = element("h3", { class: "muted", text: "Your last hand" });
      grades.replaceChildren(title, ...found.map((grade) => gradeLine(hand, grade)), ...(words ? [note(words)] : []));
      return grading === "queued";
    });
  }

  button.addEventListener("click", hint);
  listenForHotkeys(root, { h: () => root.hidden || button.click() });
  return (hand, isOn) => {
    root.hidden = !isOn;
    const now = hand.scene.turn && { hand: hand.id, number: hand.number };
    if (JSON.stringify(now) !== JSON.stringify(moment)) {
      moment = now;
      button.disabled = !now;
      advice.replaceChildren();
    }
    if (isOn && hand.scene.result && hand.id !== graded) follow(hand.id);
  };
}
