// Numbers as the pages show them.

export const BIG_BLIND = 100;

export function bigBlinds(chips) {
  return String(Math.round(chips) / BIG_BLIND);
}

/** To so many decimals, and never "-0.00". */
export function fixed(number, digits) {
  return (Math.round(number * 10 ** digits) / 10 ** digits).toFixed(digits);
}

export function signed(chips) {
  const sign = ["−", "", "+"][Math.sign(Math.round(chips)) + 1];
  return sign + bigBlinds(Math.abs(chips));
}

export function percent(probability) {
  return probability > 0 && probability < 0.005 ? "<1%" : `${Math.round(100 * probability)}%`;
}

export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The class that colours a gain or a loss. */
export function tone(amount) {
  return ["bad", "", "good"][Math.sign(amount) + 1];
}
