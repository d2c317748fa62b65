// The socket to the table. It comes back by itself, and the server resumes the hand.

const SIGNED_OUT = 4401;
const TOO_BUSY = 4429;
const FIRST_RETRY = 400; // milliseconds
const LONGEST_RETRY = 5000;
// A connection can die without a word, so a quiet one is asked for a sign of life.
const QUIET = 3000;
const PATIENCE = 5000;
const LONGEST_OPENING = 20_000;
const LOST = "the connection is lost; your hand waits while we try again";

/** `onState` also hears whether it is a socket's first. `onDisplaced` hears who has the browser now, or null. */
export function connect({ onState, onError, onLost, onDisplaced }) {
  const player = Number(document.body.dataset.player);
  let socket, timer;
  let seated = false;
  let displaced = false;
  let retry = FIRST_RETRY;
  let opening = QUIET + PATIENCE;
  let refusal = "";

  function send(message) {
    if (seated) socket.send(JSON.stringify(message));
  }

  function after(milliseconds, step) {
    clearTimeout(timer);
    timer = setTimeout(step, milliseconds);
  }

  function open() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/table/`);
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
    socket.onclose = ({ code }) => drop(code);
    after(opening, () => {
      opening = Math.min(1.5 * opening, LONGEST_OPENING); // the link may only be very slow
      drop();
    });
  }

  function hear(message) {
    after(QUIET, () => {
      socket.send(JSON.stringify({ type: "ping" }));
      after(PATIENCE, drop);
    });
    if (message.type === "error") onError(message.code, (refusal = message.error));
    if (message.type !== "state") return;
    if (message.player !== player) return displace(message.player);
    const first = !seated;
    [seated, displaced, retry, opening] = [true, false, FIRST_RETRY, QUIET + PATIENCE];
    onState(message, first);
  }

  /** Without waiting for the closing handshake, which a dead link never completes. */
  function abandon(retryAfter) {
    socket.onmessage = socket.onclose = null;
    socket.close();
    seated = false;
    // Spread out, so that a restarted server does not meet every table at once.
    after(retryAfter * (0.5 + Math.random()), open);
    retry = Math.min(2 * retryAfter, LONGEST_RETRY);
  }

  function drop(code) {
    if (code === SIGNED_OUT || (!seated && code !== TOO_BUSY)) askWho();
    abandon(code === TOO_BUSY ? LONGEST_RETRY : retry);
    if (!displaced) onLost({ [TOO_BUSY]: refusal, [SIGNED_OUT]: "" }[code] ?? LOST);
  }

  function displace(other) {
    abandon(LONGEST_RETRY);
    displaced = true;
    onDisplaced(other);
  }

  async function askWho() {
    const answer = await fetch("/accounts/who/", { signal: AbortSignal.timeout(PATIENCE) })
      .then((response) => response.json())
      .catch(() => ({}));
    if (seated || answer.player === undefined) return;
    displaced = answer.player !== player;
    if (displaced) onDisplaced(answer.player);
  }

  addEventListener("online", () => socket.readyState > WebSocket.OPEN && open());
  open();
  return { send };
}
