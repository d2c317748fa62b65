// How long the table lingers. Pace is only ever a matter for the browser.

const DELAYS = { instant: 0, fast: 300, normal: 700, slow: 1400 }; // milliseconds
const BOARD_SIZES = [0, 3, 4];

export function paceDelay() {
  return DELAYS[document.body.dataset.pace] ?? DELAYS.normal;
}

export function pause(milliseconds) {
  return milliseconds > 0 ? new Promise((resolve) => setTimeout(resolve, milliseconds)) : Promise.resolve();
}

/** The scenes between a called all-in and its result: cards up, then one street at a time. */
export function runOut(previous, scene) {
  if (!scene.result || previous?.id !== scene.id) return [];
  return BOARD_SIZES.filter((size) => size >= previous.board.length && size < scene.board.length).map((size) => ({
    ...scene,
    board: scene.board.slice(0, size),
    seats: scene.seats.map((seat) => ({ ...seat, stack: seat.stack - seat.won, won: 0, label: "" })),
    log: scene.log.slice(0, scene.log.findIndex((line) => line.street && line.cards?.includes(scene.board[size]))),
    result: null,
  }));
}
