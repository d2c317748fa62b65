// A button that is replaced while it is being pressed never hears the click, so news waits for the release.

let pressed = Promise.resolve();
let release = () => {};

addEventListener("pointerdown", () => {
  release();
  pressed = new Promise((resolve) => (release = resolve));
}, true);
for (const type of ["pointerup", "pointercancel", "change", "contextmenu"]) {
  addEventListener(type, () => setTimeout(release, 50), true);
}

export const pointerReleased = () => pressed;
