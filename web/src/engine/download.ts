import address from "../../pkg/engine_bg.wasm?url";
import { Cell } from "../cell";
import { messageOf } from "../rules";

export type Arrival = { state: "loading" | "ready" } | { state: "failed"; cause: string };

/** The engine's module, which is fetched and compiled once for all workers. */
export class Download {
  readonly arrival = new Cell<Arrival>({ state: "loading" });
  #module: Promise<WebAssembly.Module> | undefined;

  constructor() {
    addEventListener("online", () => this.retry());
  }

  /** After a failure, it tries again. */
  module(): Promise<WebAssembly.Module> {
    return (this.#module ??= this.#fetch());
  }

  retry(): void {
    this.module().catch(() => undefined);
  }

  async #fetch(): Promise<WebAssembly.Module> {
    this.arrival.value = { state: "loading" };
    try {
      const response = await fetch(address);
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      // Compiling from the stream would need the host to send the right type.
      const module = await WebAssembly.compile(await response.arrayBuffer());
      this.arrival.value = { state: "ready" };
      return module;
    } catch (error) {
      this.#module = undefined;
      this.arrival.value = { state: "failed", cause: messageOf(error) };
      throw error;
    }
  }
}
