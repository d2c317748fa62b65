// Buttons of which one is pressed.

/** The result sets which. */
export function segments(root, onChoose) {
  const buttons = [...(root?.querySelectorAll("button") ?? [])];
  for (const button of buttons) button.addEventListener("click", () => onChoose(button.value));
  return (value) => buttons.forEach((button) => button.setAttribute("aria-pressed", button.value === String(value)));
}

/** Each button's value is a percentage and a cap, as in "5 1". */
export function rakeSegments(root, onChoose) {
  const press = segments(root, (value) => {
    const [rake = "", cap = ""] = value.split(" ");
    onChoose({ rake, rake_cap: cap });
  });
  return ({ rake, rake_cap: cap }) => press(Number(rake) ? `${rake} ${cap}` : "");
}
