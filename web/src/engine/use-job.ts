import { useEffect, useState } from "preact/hooks";
import { useCell } from "../cell";
import { messageOf } from "../rules";
import { useServices } from "../services";
import type { Input, JobName, Output, Progress } from "./messages";

export interface JobState<Name extends JobName> {
  progress?: Progress<Name>;
  output?: Output<Name>;
  error?: string;
}

export const useIsEngineReady = (): boolean => useCell(useServices().engine.download.arrival).state === "ready";

/**
 * Runs a job for as long as `input` is the same object, and none while it is null. What it returns
 * is always of that input, never of an earlier one.
 */
export function useJob<Name extends JobName>(name: Name, input: Input<Name> | null): JobState<Name> {
  const [{ engine }, isReady] = [useServices(), useIsEngineReady()];
  const [state, setState] = useState<JobState<Name> & { input: Input<Name> | null }>({ input: null });
  useEffect(() => {
    if (input === null || !isReady) return;
    const stop = new AbortController();
    engine.run(name, input, { signal: stop.signal, onProgress: (progress) => setState({ input, progress }) }).then(
      (output) => setState({ input, output }),
      (error: unknown) => stop.signal.aborted || setState({ input, error: messageOf(error) }),
    );
    return () => stop.abort();
  }, [engine, name, input, isReady]);
  return input !== null && state.input === input ? state : {};
}
