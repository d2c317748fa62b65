// The socket to the table. It comes back by itself, and the server resumes the hand.

const SIGNED_OUT = 4401;
const TOO_BUSY = 4429;
const FIRST_RETRY = 400; // milliseconds
const LONGEST_RETRY = 5000;
const HEARTBEAT = 20000;

export function connect({ onState, onError, onLost }) {
  let socket;
  let retry = FIRST_RETRY;
  let heardAt;
  let signedOut = false;
  let refusal = "";

  function send(message) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  function open() {
    let first = true;
    heardAt = Date.now();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/table/`);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      heardAt = Date.now();
      if (message.type === "error") return onError((refusal = message.error));
      [retry, signedOut] = [FIRST_RETRY, false];
      onState(message, first);
      first = false;
    };
    socket.onclose = ({ code }) => {
      signedOut ||= code === SIGNED_OUT;
      if (code === TOO_BUSY) retry = LONGEST_RETRY;
      if (signedOut) onLost("you are signed out; reload the page to play on");
      else onLost(code === TOO_BUSY ? refusal : "the connection is lost; your hand waits while we try again");
      // Spread out, so that a restarted server does not meet every table at once.
      setTimeout(open, retry * (0.5 + Math.random()));
      retry = Math.min(2 * retry, LONGEST_RETRY);
    };
  }

  // A connection can die without a word, as when a laptop sleeps.
  setInterval(() => {
    if (socket.readyState !== WebSocket.OPEN || Date.now() - heardAt < HEARTBEAT) return;
    const asked = Date.now();
    send({ type: "sync" });
    setTimeout(() => heardAt < asked && socket.close(), HEARTBEAT / 2);
  }, HEARTBEAT);

  open();
  return { send };
}
