import { useLayoutEffect, useRef } from "preact/hooks";
import { useWords } from "../services";
import { Button } from "./button";

/** Gives keys a meaning anywhere on the screen, except in a field or a dialog. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const action = latest.current[event.key];
      const isTyping = event.target instanceof Element && event.target.matches("textarea, select, [type=radio]");
      if (!action || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
      if (document.querySelector("dialog[open]")) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

interface Props {
  isAtStart: boolean;
  isAtEnd: boolean;
  onStep: (where: "first" | "back" | "forward" | "last") => void;
}

export function Stepper({ isAtStart, isAtEnd, onStep }: Props) {
  const words = useWords().steps;
  const step = (where: keyof typeof words) => () => onStep(where);
  useKeys({ Home: step("first"), ArrowLeft: step("back"), ArrowRight: step("forward"), End: step("last") });
  return (
    <div class="stepper">
      {(["first", "back", "forward", "last"] as const).map((where, index) => (
        <Button
          key={where}
          quiet
          icon={where}
          label={words[where]}
          disabled={index < 2 ? isAtStart : isAtEnd}
          onClick={step(where)}
        />
      ))}
    </div>
  );
}
