import { useEffect } from "preact/hooks";
import { useCell } from "../cell";
import { saveBackup } from "../library/saving";
import { useServices, useWords } from "../services";
import { Button } from "./button";

/** Long enough to read: a base, and so much for each character. */
const TOAST_MS = { base: 2500, perCharacter: 70 };

/** What concerns the whole app: storage, the engine's download, updates and passing messages. */
export function Notices() {
  const [{ shelf, engine, toast, update }, words] = [useServices(), useWords()];
  const [trouble, arrival] = [useCell(shelf.trouble), useCell(engine.download.arrival)];
  const [message, reload] = [useCell(toast), useCell(update)];
  useEffect(() => {
    if (!message) return;
    const timer = setTimeout(() => (toast.value = null), TOAST_MS.base + TOAST_MS.perCharacter * message.text.length);
    return () => clearTimeout(timer);
  }, [message, toast]);
  return (
    <>
      {trouble && (
        <div class="notice" role="alert">
          <p>{words.storage[trouble]}</p>
          <Button icon="save" label={words.library.export} onClick={() => void saveBackup(shelf)} />
        </div>
      )}
      {arrival.state === "failed" && (
        <div class="notice" role="alert">
          <p>{words.engine.failed(arrival.cause)}</p>
          <Button label={words.retry} onClick={() => engine.download.retry()} />
        </div>
      )}
      {reload && (
        <div class="notice calm" role="status">
          <p>{words.update.ready}</p>
          <Button label={words.update.reload} onClick={reload} />
        </div>
      )}
      <div class="toast" role="status">
        {message && <p>{message.text}</p>}
      </div>
    </>
  );
}
