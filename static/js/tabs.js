// Settings, passed between a player's tabs. A practice table has no socket to hear them on.

const channel = new BroadcastChannel(`bluffr.settings.${document.body.dataset.player}`);

export function applySettings({ pace, hotkeys, four_colours: fourColours }) {
  Object.assign(document.body.dataset, { pace, hotkeys: hotkeys ? "on" : "off" });
  document.body.classList.toggle("four-colours", fourColours);
}

export function shareSettings(settings) {
  channel.postMessage(settings);
}

export function onSharedSettings(hear) {
  channel.addEventListener("message", ({ data }) => hear(data));
}
