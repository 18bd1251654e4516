// What an opening rule asks of a player.

import { attempt, type Facts, type Game, type Step } from "../rules";
import { useServices, useWords } from "../services";
import { Button } from "./button";

/** Returns the steps that a player's word means, or says why it is refused and returns none. */
export function useAttempt(): (game: Game, step: Step) => Step[] {
  const [{ toast }, words] = [useServices(), useWords()];
  return (game, step) => {
    const result = attempt(game, step);
    if ("refusal" in result) toast.value = { text: words.refusals[result.refusal] };
    else if (Object.values(words.refusals).includes(toast.value?.text ?? "")) toast.value = null;
    return "steps" in result ? result.steps : [];
  };
}

export function Choices({ facts, onChoose }: { facts: Facts; onChoose: (step: Step) => void }) {
  const words = useWords();
  if (facts.choices.length === 0) return null;
  const isNumber = facts.task?.kind === "declare";
  return (
    <div class="row choices" role="group" aria-label={words.turn(facts)}>
      {facts.choices.map((choice) => (
        <Button
          key={choice}
          primary
          label={isNumber ? choice.replace(/\D+/, "") : words.choice(choice)}
          onClick={() => onChoose(choice)}
        />
      ))}
    </div>
  );
}
