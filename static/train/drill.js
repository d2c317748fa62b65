// The drill page: a spot, an answer, the feedback, and on to the next.

import { element } from "../js/dom.js";
import { bigBlinds, capitalise, counted } from "../js/format.js";
import { optionColours, optionName } from "../js/mix.js";
import { listenForHotkeys } from "../js/table/hotkeys.js";
import { createTable } from "../js/table/table.js";
import { showDetails, verdict } from "./feedback.js";
import { ask } from "./requests.js";

const LETTERS = { fold: "f", check: "kx", call: "c" };
const AFTER_A_SET = { daily: "/train/daily/", return: "/train/" };
const DOUBLE_CLICK = 500; // milliseconds

const byId = (id) => document.getElementById(id);
const { source } = byId("drill").dataset;
const title = document.querySelector("h1").textContent;
const table = createTable(byId("table"), { log: byId("log") });
const tally = { answers: 0, right: 0, loss: 0, rating: null };
let deals = 0;
let busy = false;
let pressedAt = -Infinity;

function button(text, keys, press, properties = {}, ...children) {
  const onclick = (event) => {
    // The second click of a double click would land on whatever has taken this button's place.
    if (busy || (event.detail > 1 && event.timeStamp - pressedAt < DOUBLE_CLICK)) return;
    pressedAt = event.timeStamp;
    press();
  };
  return element("button", { type: "button", "data-keys": keys, onclick, ...properties }, element("span", { text }), ...children);
}

function show(words, ...controls) {
  const hadFocus = byId("bar").contains(document.activeElement);
  byId("verdict").replaceChildren(...words);
  byId("choices").replaceChildren(...controls.filter(Boolean));
  if (hadFocus) byId("bar").focus({ preventScroll: true });
}

const line = (text, kind = "muted") => [element("p", { class: kind, text })];

/** One request at a time. If it fails, it can be made again. */
async function request(address, fields, use) {
  busy = true;
  try {
    use(await ask(address, fields, () => byId("choices").firstChild && show(line("Solving this spot…"))));
  } catch (error) {
    const again = button("Ask again", "n ", () => request(address, fields, use), { class: "primary" });
    show(line(error.message, "bad"), again, element("a", { class: "button", href: "/train/", text: "Other drills" }));
  } finally {
    busy = false;
  }
}

function deal(fields = {}) {
  request(`deal/${location.search}`, fields, ({ drill }) => {
    if (!drill) return location.replace(AFTER_A_SET[source]);
    deals++;
    pose(drill);
  });
}

function draw(scene) {
  table.render({ ...scene, id: deals });
  showDetails(null);
  scrollTo({ top: 0 });
}

function pose(drill) {
  draw(drill.scene);
  byId("progress").textContent = [drill.kind !== title && drill.kind, drill.progress].filter(Boolean).join(" · ");
  const colours = optionColours(drill.options);
  const choices = drill.options.map((option, place) => {
    const name = optionName(option, drill.street);
    const amount = option.action === "call" ? drill.scene.turn.toCall : option.move > 0 && !name.startsWith("raise to") && option.to;
    const keys = `${place + 1}${LETTERS[option.action] ?? ""}`;
    const properties = { class: "choice", "--colour": colours[place], "data-key": place + 1, "aria-keyshortcuts": place + 1 };
    const press = () => request(`${drill.id}/answer/`, { action: option.move }, (feedback) => explain(drill, feedback));
    return button(capitalise(name), keys, press, properties, amount && " ", amount && element("b", { text: bigBlinds(amount) }));
  });
  show([], ...choices);
}

function explain(drill, feedback) {
  if (feedback.counted) count(feedback);
  const { move } = feedback.options[feedback.choice];
  const goOn = () => request(`${drill.id}/on/`, { action: move }, (next) => (next.drill ? pose(next.drill) : finish(next.ending)));
  const playsOn = feedback.goesOn && feedback.options[feedback.choice].action !== "fold";
  show(
    verdict(feedback),
    button(playsOn ? "Play on" : "Next", "n ", playsOn ? goOn : deal, { class: "primary" }),
    !feedback.oneTry && button("Try again", "t", () => pose(drill)),
    feedback.study && element("a", { class: "button", href: feedback.study, target: "_blank", "data-keys": "s", text: "Open in Study" }),
  );
  showDetails(feedback);
  byId("bar").scrollIntoView({ block: "nearest" });
}

function finish(scene) {
  draw(scene);
  byId("progress").textContent = "";
  const replays = source === "replay";
  show(
    line(`The ${scene.result ? "hand" : "street"} is over. Only your decisions are graded, never the outcome.`),
    button(replays ? "Replay again" : "Next", "n ", deal, { class: "primary" }),
    replays && element("a", { class: "button", href: "/", text: "Back to the table" }),
  );
}

function count({ mark, loss, rating }) {
  tally.answers++;
  tally.right += ["Best", "Good"].includes(mark);
  tally.loss += loss;
  tally.rating = rating ?? tally.rating;
  const rated = tally.rating && `rating ${tally.rating.points} ± ${tally.rating.margin}`;
  const parts = [`${tally.right} of ${counted(tally.answers, "answer")} right`, `EV loss ${bigBlinds(tally.loss)} bb`, rated];
  byId("tally").textContent = parts.filter(Boolean).join(" · ");
}

const press = (key) => () => [...byId("choices").children].find((control) => control.dataset.keys?.includes(key))?.click();
listenForHotkeys(byId("bar"), Object.fromEntries([..."123456789fkxcn ts"].map((key) => [key, press(key)])));
byId("menus")?.addEventListener("change", ({ currentTarget }) => {
  location.search = new URLSearchParams([...new FormData(currentTarget)].filter(([, value]) => value));
});
show([], element("span"));
deal({ first: "" });
