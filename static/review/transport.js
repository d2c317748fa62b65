// The replayer's buttons, slider and keys.

import { paceDelay } from "../js/table/pace.js";

const SHORTEST_STEP = 500; // milliseconds

/** Calls `show(index)` for a frame from 0 to `last`. `nextMistake(index)` names a frame. Returns a function that goes to one. */
export function createTransport(last, show, nextMistake) {
  const control = (id) => document.getElementById(id);
  const slider = control("position");
  let index = 0;
  let timer = null;

  function move(wanted) {
    index = Math.min(Math.max(wanted, 0), last);
    slider.value = index;
    slider.setAttribute("aria-valuetext", `${index + 1} of ${last + 1}`);
    show(index);
  }

  function stop() {
    clearInterval(timer);
    timer = null;
    control("play").textContent = "Play";
  }

  function go(wanted) {
    stop();
    move(wanted);
  }

  function playOrPause() {
    if (timer) return stop();
    move(index === last ? 0 : index + 1);
    control("play").textContent = "Pause";
    timer = setInterval(() => (index + 1 < last ? move(index + 1) : go(last)), SHORTEST_STEP + paceDelay());
  }

  const commands = [
    ["first", "Home", () => go(0)],
    ["back", "ArrowLeft", () => go(index - 1)],
    ["play", " ", playOrPause],
    ["forward", "ArrowRight", () => go(index + 1)],
    ["last", "End", () => go(last)],
    ["mistake", "m", () => go(nextMistake(index))],
  ];
  for (const [id, , run] of commands) control(id).addEventListener("click", run);
  slider.max = last;
  slider.addEventListener("input", () => go(Number(slider.value)));

  document.addEventListener("keydown", (event) => {
    const run = commands.find(([, key]) => key.toLowerCase() === event.key.toLowerCase())?.[2];
    // A button that moves the replay keeps the focus after a click, and must not take Space with it.
    const keepsSpace = "button:not(.transport *, .grade-line), summary, textarea, #link";
    const keepsKey = { " ": keepsSpace, m: "textarea, #link" }[event.key.toLowerCase()] ?? "input, textarea";
    if (!run || event.altKey || event.ctrlKey || event.metaKey || event.target.closest(keepsKey)) return;
    event.preventDefault();
    run();
  });
  return go;
}
