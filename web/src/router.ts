import { Cell } from "./cell";

/** An address such as `#/analyse/ID?key=value`. It all lies after the `#`, so any static host serves it. */
export interface Route {
  screen: string;
  id: string;
  query: URLSearchParams;
  /** Grows with each arrival, so that a screen starts afresh from its address. */
  visit: number;
}

export function parseRoute(hash: string, visit = 0): Route {
  const [path = "", query] = hash.replace(/^#\/?/, "").split("?");
  const [screen = "", id = ""] = path.split("/");
  return { screen, id, query: new URLSearchParams(query), visit };
}

export class Router {
  readonly route = new Cell(parseRoute(location.hash));

  constructor() {
    addEventListener("popstate", () => this.#arrive());
  }

  go(hash: string): void {
    this.advance(hash);
    this.#arrive();
  }

  /** Adds a step for Back to take, for a screen that shows the new address by itself. */
  advance(hash: string): void {
    history.pushState(null, "", hash);
  }

  /** Gives what is on screen a lasting address, without a new step for Back to take. */
  rename(hash: string): void {
    if (location.hash !== hash) history.replaceState(null, "", hash);
  }

  #arrive(): void {
    this.route.value = parseRoute(location.hash, this.route.value.visit + 1);
  }
}
