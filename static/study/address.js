// A spot's address. It is kept in the fragment, because two ranges can be longer than a server accepts in a query.

export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function addressOf(fields) {
  return `#${new URLSearchParams(fields)}`.replaceAll("%2C", ",").replaceAll("%3A", ":");
}

export function amendAddress(changes) {
  history.replaceState(history.state, "", addressOf({ ...readAddress(), ...changes }));
}
