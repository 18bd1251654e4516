import { useMemo, useState } from "preact/hooks";
import { catalogue } from "../rules";
import { useServices, useSettings, useWords } from "../services";
import type { GameOptions, Settings } from "../store/formats";
import { Dialog } from "../ui/dialog";
import { Segments, Select } from "../ui/fields";
import { range, TermsFields, USUAL_TERMS } from "../ui/terms";

/** Minutes for the game, and seconds more for each move. */
const CONTROLS = (
  [
    [1, 0],
    [3, 2],
    [5, 3],
    [10, 5],
    [30, 10],
  ] as const
).map(([minutes, seconds]) => ({ base: minutes * 60_000, increment: seconds * 1000 }));

export const optionsOf = (settings: Settings): GameOptions =>
  settings.game ?? { ...USUAL_TERMS, opponent: "engine", level: catalogue().usualLevel, side: "first", control: null };

export function NewGameDialog({ onClose }: { onClose: () => void }) {
  const [{ preferences, router }, words] = [useServices(), useWords().play];
  const [settings, { levels }] = [useSettings(), useMemo(catalogue, [])];
  const [options, setOptions] = useState(() => optionsOf(settings));
  const change = (changes: Partial<GameOptions>) => setOptions({ ...options, ...changes });
  const run = () => {
    preferences.change({ game: options });
    router.go("#/play?new");
  };
  const sideNames = options.openingRule ? words.seats : words.sides;
  return (
    <Dialog title={words.newGame} onClose={onClose} action={{ label: words.start, run }}>
      <Segments
        label={words.opponent}
        value={options.opponent}
        options={(["engine", "friend"] as const).map((it) => [it, words.opponents[it]])}
        onChange={(opponent) => change({ opponent })}
      />
      {options.opponent === "engine" && (
        <>
          <Select
            label={words.level}
            value={options.level}
            options={range(1, levels).map((level) => [level, words.levelName(level)])}
            onChange={(level) => change({ level })}
          />
          <Segments
            label={words.side}
            value={options.side}
            options={(["first", "second", "random"] as const).map((it) => [it, sideNames[it]])}
            onChange={(side) => change({ side })}
          />
        </>
      )}
      <TermsFields terms={options} onChange={({ rule, size, openingRule }) => change({ rule, size, openingRule })} />
      <Select
        label={words.clock}
        value={CONTROLS.find((it) => it.base === options.control?.base) ?? null}
        options={[[null, words.noClock], ...CONTROLS.map((it) => [it, words.control(it)] as const)]}
        onChange={(control) => change({ control })}
      />
    </Dialog>
  );
}
