import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useWords } from "../services";
import { Button } from "./button";

interface Props {
  title: string;
  onClose: () => void;
  /** The main button, which Enter presses too. */
  action?: { label: string; run: () => void; disabled?: boolean };
  children: ComponentChildren;
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, onClose, action, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const words = useWords();
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    const close = () => element?.close();
    element?.showModal();
    addEventListener("popstate", close);
    return () => {
      removeEventListener("popstate", close);
      if (opener instanceof HTMLElement) queueMicrotask(() => opener.focus({ preventScroll: true }));
    };
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    action?.run();
  };
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <form onSubmit={submit}>
        <div class="heading">
          <h2 id={id}>{title}</h2>
          <Button icon="close" quiet label={words.close} onClick={onClose} />
        </div>
        {children}
        {action && (
          <div class="row end">
            <Button label={words.cancel} onClick={onClose} />
            <Button primary submits label={action.label} disabled={action.disabled} />
          </div>
        )}
      </form>
    </dialog>
  );
}
