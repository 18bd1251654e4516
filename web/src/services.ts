import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Cell, useCell } from "./cell";
import type { EngineClient } from "./engine/client";
import type { Source } from "./library/open";
import type { Router } from "./router";
import type { Settings } from "./store/formats";
import type { Preferences } from "./store/preferences";
import type { Shelf } from "./store/shelf";
import { type Words, wordsFor } from "./words";

/** What the screens share. `main.tsx` makes one of each. */
export interface Services {
  engine: EngineClient;
  /** A worker of its own, so that files never wait for a search. */
  files: EngineClient;
  shelf: Shelf;
  preferences: Preferences;
  router: Router;
  /** A passing message. */
  toast: Cell<{ text: string } | null>;
  /** What is being opened, or `"ask"` for the dialog that asks. */
  opening: Cell<Source | "ask" | null>;
  /** Switches to a new version of the app, once one has been downloaded. */
  update: Cell<(() => void) | null>;
}

export const ServicesContext = createContext<Services | null>(null);

export function useServices(): Services {
  const services = useContext(ServicesContext);
  if (!services) throw new Error("a component lies outside the app");
  return services;
}

export const useSettings = (): Settings => useCell(useServices().preferences.settings);

export const useWords = (): Words => wordsFor(useSettings().language);
