import { useCallback } from "preact/hooks";
import type { Route } from "../router";
import { describe } from "../rules";
import { useServices } from "../services";
import type { SavedGame } from "../store/formats";
import type { Held } from "../store/shelf";
import { Missing, useLoaded } from "../ui/loading";
import { endingOf, lineOf, newGame } from "./game";
import { optionsOf } from "./new-game";
import { Table } from "./table";

/**
 * The game that the address names. Without one, it is the latest if that is unfinished, or else a
 * new one, which is saved at its first step.
 */
export function PlayScreen({ route }: { route: Route }) {
  const { shelf, preferences, router } = useServices();
  const held = useLoaded(
    useCallback(async (): Promise<Held<SavedGame> | null> => {
      const latest =
        route.id || route.query.has("new") ? undefined : (await shelf.list()).find((entry) => entry.kind === "game");
      const id = latest && !endingOf(latest, describe(lineOf(latest))) ? latest.id : route.id;
      if (!id) return { entry: newGame(optionsOf(preferences.settings.value)), revision: 0 };
      const found = await shelf.load(id);
      if (found?.entry.kind !== "game") return null;
      if (router.route.value === route) router.rename(`#/play/${id}`);
      return { ...found, entry: found.entry };
    }, [route, shelf, preferences, router]),
  );
  return held ? <Table held={held} /> : held === null && <Missing />;
}
