import { useEffect, useState } from "preact/hooks";
import { useWords } from "../services";

/**
 * What `load` yields, or `undefined` until then. It is asked again when it or the `version` changes,
 * and a failure fails the screen.
 */
export function useLoaded<T>(load: () => Promise<T>, version = 0): T | undefined {
  const [state, setState] = useState<{ value?: T; error?: Error }>({});
  useEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setState({ value }),
      (error: Error) => isWanted && setState({ error }),
    );
    return () => (isWanted = false);
  }, [load, version]);
  if (state.error) throw state.error;
  return state.value;
}

export function Waiting({ text }: { text: string }) {
  return (
    <p class="waiting" role="status">
      <span class="spinner" aria-hidden="true" />
      {text}
    </p>
  );
}

export function Failure({ cause }: { cause: string }) {
  const words = useWords();
  return (
    <section class="card page failure" role="alert">
      <h2>{words.failure}</h2>
      <p>{cause}</p>
      <a href="#/library">{words.toLibrary}</a>
    </section>
  );
}

export function Missing() {
  return <Failure cause={useWords().missing} />;
}
