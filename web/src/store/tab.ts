// Where this tab stands, for a reload or Back to return to. Nothing of worth is lost without it.

export function recall(key: string): string | null {
  try {
    return sessionStorage.getItem(`cinque.${key}`);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string | number): void {
  try {
    sessionStorage.setItem(`cinque.${key}`, String(value));
  } catch {
    // The shelf meets the same refusal, and reports it.
  }
}

/** A remembered whole number, if there is one up to `most`. */
export function recallNumber(key: string, most = Infinity): number | undefined {
  const number = Number.parseInt(recall(key) ?? "", 10);
  return number >= 0 && number <= most ? number : undefined;
}
