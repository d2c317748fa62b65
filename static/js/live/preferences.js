// The controls beside the table. The server keeps their values, so every tab agrees.

export function createPreferences(send) {
  const controls = [...document.querySelectorAll("[data-preference]")];
  const known = {};

  for (const control of controls) {
    control.addEventListener("change", () => {
      if (!control.reportValidity()) return;
      const value = { checkbox: control.checked, number: control.valueAsNumber }[control.type] ?? control.value;
      send({ type: "prefer", [control.name]: value });
    });
  }

  /** A control that is being edited is left alone, unless `overrule` says that its value never arrived. */
  return function show(preferences, overrule) {
    for (const control of controls) {
      const value = preferences[control.name];
      if (overrule || value !== known[control.name]) control[control.type === "checkbox" ? "checked" : "value"] = value;
      known[control.name] = value;
    }
    document.body.dataset.pace = preferences.pace;
    document.body.classList.toggle("four-colours", preferences.four_colours);
    document.getElementById("opponent-note").textContent = document.getElementById("opponent").selectedOptions[0]?.dataset.description;
  };
}
