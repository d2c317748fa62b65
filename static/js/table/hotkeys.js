// Who gets a key: the table, or the control in focus. A control keeps the focus long after it was last wanted.

const TEXT_BOX = "textarea, input:not([type=range], [type=checkbox], [type=number])";

/** `actions` are by key. `home` takes the focus whenever the table takes a key. */
export function listenForHotkeys(home, actions) {
  let tabbing = false;
  let tabbedTo = null;
  document.addEventListener("pointerdown", () => ([tabbing, tabbedTo] = [false, null]));
  document.addEventListener("focusin", ({ target }) => (tabbedTo = tabbing ? target : null));
  document.addEventListener("keyup", () => (tabbing = false));

  function belongsToControl({ key, target }) {
    if (target.matches(TEXT_BOX) || document.body.dataset.hotkeys === "off") return true;
    // Space is how a keyboard works the switch or the button that it has walked to.
    return key === " " ? target === tabbedTo && target !== home : target.type === "number" && /\d/.test(key);
  }

  function hear(event) {
    const { key = "", target } = event;
    tabbing = key === "Tab" || key.startsWith("Arrow");
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog")) return;
    if (key === "Escape" || (key === "Enter" && target.type === "number")) home.focus({ preventScroll: true });
    if (key.length !== 1 || belongsToControl(event)) return;
    const action = actions[key.toLowerCase()];
    // A list would take any stray letter as a choice.
    if (action || target.matches("select")) event.preventDefault();
    if (!action || event.repeat) return;
    event.stopPropagation();
    home.focus({ preventScroll: true });
    action();
  }
  document.addEventListener("keydown", hear, { capture: true });
}
