// The controls beside the table. The server keeps their values, so every tab agrees.

import { applySettings, shareSettings } from "../tabs.js";

export function createPreferences(send) {
  const controls = [...document.querySelectorAll("[data-preference]")];
  const valueOf = (control) => ({ checkbox: control.checked, number: control.valueAsNumber })[control.type] ?? control.value;
  let known = {};
  let wanted = {}; // sent, and not yet heard back

  function put(control, value) {
    control[control.type === "checkbox" ? "checked" : "value"] = value;
    const note = control.selectedOptions?.[0]?.dataset.description;
    if (note) document.getElementById(`${control.name}-note`).textContent = note;
  }

  for (const control of controls) {
    control.addEventListener("change", () => {
      if (!control.reportValidity()) return;
      put(control, (wanted[control.name] = valueOf(control)));
      send({ type: "prefer", [control.name]: valueOf(control) });
    });
    // A box must not go on showing a number that the table never took.
    control.addEventListener("blur", () => control.validity.valid || put(control, known[control.name] ?? ""));
  }

  return {
    /** A control is left alone while it is being edited, and while its change is on the way. */
    show(preferences, afterConnecting) {
      for (const control of controls) {
        const { name } = control;
        if (wanted[name] === preferences[name]) delete wanted[name];
        if (!(name in wanted) && preferences[name] !== known[name]) put(control, preferences[name]);
      }
      if (afterConnecting && Object.keys(wanted).length) send({ type: "prefer", ...wanted });
      if (JSON.stringify(preferences) !== JSON.stringify(known)) {
        applySettings(preferences);
        shareSettings(preferences);
      }
      known = preferences;
    },
    /** The server refused something, so the next state has the last word. */
    forget() {
      [known, wanted] = [{}, {}];
    },
  };
}
