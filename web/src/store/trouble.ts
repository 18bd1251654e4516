/** Why the browser does not keep what it is given. */
export type Trouble = "full" | "refused" | "newer";

export function troubleOf(error: unknown): Trouble {
  const name = error instanceof DOMException ? error.name : "";
  return name === "QuotaExceededError" ? "full" : name === "VersionError" ? "newer" : "refused";
}
