import type { Download } from "./download";
import type { Input, JobName, Output, Progress, Reply, Request } from "./messages";

/** A cancelled job has this long to end by itself. Then its worker is replaced, and its tables are lost. */
const PATIENCE_MS = 120;

interface Options<Name extends JobName> {
  signal?: AbortSignal;
  onProgress?: (progress: Progress<Name>) => void;
}

/** Runs jobs in a worker, one after another. */
export class EngineClient {
  readonly download: Download;
  /** A worker's memory never shrinks, so one that has nothing worth keeping is ended after each job. */
  readonly #isKept: boolean;
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(download: Download, { isKept }: { isKept: boolean }) {
    this.download = download;
    this.#isKept = isKept;
  }

  /** It rejects if the job fails, or if the signal has been aborted. */
  run<Name extends JobName>(name: Name, input: Input<Name>, options: Options<Name> = {}): Promise<Output<Name>> {
    const result = this.#queue.then(async () => {
      const module = await this.download.module();
      options.signal?.throwIfAborted();
      const output = await this.#ask(this.#start(module), { kind: "run", name, input }, options);
      options.signal?.throwIfAborted();
      return output as Output<Name>;
    });
    this.#queue = result.catch(() => undefined);
    return result;
  }

  #start(module: WebAssembly.Module): Worker {
    if (!this.#worker) {
      this.#worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      this.#worker.postMessage({ kind: "start", module } satisfies Request);
    }
    return this.#worker;
  }

  #ask<Name extends JobName>(worker: Worker, request: Request, { signal, onProgress }: Options<Name>) {
    return new Promise<unknown>((resolve, reject) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const finish = (isBroken: boolean) => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", cancel);
        worker.onmessage = worker.onerror = null;
        if (!isBroken && this.#isKept) return;
        worker.terminate();
        this.#worker = undefined;
      };
      const fail = (message: string, isBroken: boolean) => {
        finish(isBroken);
        reject(new Error(message));
      };
      const cancel = () => {
        worker.postMessage({ kind: "cancel" } satisfies Request);
        timer = setTimeout(() => fail("cancelled", true), PATIENCE_MS);
      };
      signal?.addEventListener("abort", cancel);
      worker.onerror = (event) => fail(event.message || "the worker did not start", true);
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (data.kind === "failed") fail(data.message, data.isBroken);
        else if (data.kind === "done") {
          finish(false);
          resolve(data.value);
        } else if (!signal?.aborted) onProgress?.(data.value as Progress<Name>);
      };
      worker.postMessage(request);
    });
  }
}
