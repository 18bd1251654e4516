import { useCallback, useState } from "preact/hooks";
import { useServices, useWords } from "../services";
import type { Entry } from "./formats";
import type { Held } from "./shelf";

/** An entry that is being worked on. Each change is saved at once, and the address then names it. */
export function useEntry<T extends Entry>(screen: string, held: Held<T>): [T, (changes: Partial<T>) => void] {
  const [{ shelf, router, toast }, words] = [useServices(), useWords()];
  const [entry, setEntry] = useState(held.entry);
  const change = useCallback(
    (changes: Partial<T>) => {
      const { visit } = router.route.value;
      const show = () => {
        setEntry(held.entry);
        if (router.route.value.visit === visit) router.rename(`#/${screen}/${held.entry.id}`);
      };
      held.entry = { ...held.entry, ...changes, updated: Date.now() };
      show();
      void shelf.save(held).then((hasForked) => {
        if (!hasForked) return;
        toast.value = { text: words.storage.forked };
        show();
      });
    },
    [held, screen, shelf, router, toast, words],
  );
  return [entry, change];
}
