import { Cell } from "../cell";
import { readSettings, type Settings } from "./formats";
import { type Trouble, troubleOf } from "./trouble";

const KEY = "cinque.settings";

function stored(): Settings {
  try {
    return readSettings(JSON.parse(localStorage.getItem(KEY) ?? "null"));
  } catch {
    return readSettings(null);
  }
}

/** The settings, which all tabs share. */
export class Preferences {
  readonly settings = new Cell(stored());
  readonly #trouble: Cell<Trouble | null>;

  constructor(trouble: Cell<Trouble | null>) {
    this.#trouble = trouble;
    addEventListener("storage", (event) => {
      if (event.key === KEY) this.settings.value = stored();
    });
  }

  change(changes: Partial<Settings>): void {
    this.settings.value = { ...this.settings.value, ...changes };
    try {
      localStorage.setItem(KEY, JSON.stringify(this.settings.value));
    } catch (error) {
      this.#trouble.value ??= troubleOf(error);
    }
  }
}
