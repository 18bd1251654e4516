import { Engine, initSync } from "../../pkg/engine";
import type { Context } from "./context";
import * as jobs from "./jobs";
import type { Reply, Request } from "./messages";

const TABLE_MEGABYTES = { opponent: 16, adviser: 24 };

const reply = (message: Reply) => postMessage(message);

/** A timer would add four milliseconds to each slice. */
function nextTurn(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

function serve(): void {
  const engines: Partial<Record<keyof typeof TABLE_MEGABYTES, Engine>> = {};
  let isCancelled = false;
  const context: Context<unknown> = {
    engine: (role) => (engines[role] ??= new Engine(TABLE_MEGABYTES[role], Math.random() * 2 ** 32)),
    tell: (value) => reply({ kind: "progress", value }),
    pause: async () => {
      await nextTurn();
      if (isCancelled) throw new Error("cancelled");
    },
  };
  onmessage = async ({ data }: MessageEvent<Request>) => {
    isCancelled = data.kind === "cancel";
    try {
      if (data.kind === "start") initSync({ module: data.module });
      if (data.kind !== "run") return;
      const job = jobs[data.name] as (input: unknown, context: Context<unknown>) => unknown;
      reply({ kind: "done", value: await job(data.input, context) });
    } catch (error) {
      // The binding refuses with a plain Error. Anything else is a trap, after which its memory is unsound.
      const isRefusal = error instanceof Error && error.constructor === Error;
      reply({ kind: "failed", message: isRefusal ? error.message : String(error), isBroken: !isRefusal });
    }
  };
}

serve();
