import { useCallback } from "preact/hooks";
import { readLink } from "../links";
import { recordOf } from "../play/game";
import type { Route } from "../router";
import { describe, toRecord } from "../rules";
import { type Services, useServices } from "../services";
import type { SavedStudy } from "../store/formats";
import type { Held } from "../store/shelf";
import { recall } from "../store/tab";
import { Missing, useLoaded } from "../ui/loading";
import { USUAL_TERMS } from "../ui/terms";
import { wordsFor } from "../words";
import { Desk } from "./desk";
import { newStudy } from "./study";

interface Found {
  held: Held<SavedStudy>;
  /** Where to begin, if this tab has not been there yet. */
  node?: number;
}

export function AnalyseScreen({ route }: { route: Route }) {
  const services = useServices();
  const found = useLoaded(useCallback(() => find(route, services), [route, services]));
  return found ? <Desk {...found} /> : found === null && <Missing />;
}

/** A link or a game becomes a tree of its own, which is saved once it is changed. */
async function find(route: Route, { shelf, preferences, router }: Services): Promise<Found | null> {
  const { settings } = preferences;
  if (!route.id && route.query.has("rule")) {
    const { game, shown } = readLink(route.query);
    return { held: { entry: newStudy(toRecord(describe(game).game)), revision: 0 }, node: shown };
  }
  const held = await shelf.load(route.id || (recall("study") ?? ""));
  if (!held) {
    const { rule, size } = settings.value.game ?? USUAL_TERMS;
    return route.id ? null : { held: { entry: newStudy(toRecord({ rule, size, steps: [] })), revision: 0 } };
  }
  const { entry, revision } = held;
  const node = /^\d+$/.test(route.query.get("at") ?? "") ? Number(route.query.get("at")) : undefined;
  if (entry.kind === "game") {
    return { held: { entry: newStudy(recordOf(entry, wordsFor(settings.value.language))), revision: 0 }, node };
  }
  if (!route.id && router.route.value === route) router.rename(`#/analyse/${entry.id}`);
  return { held: { entry, revision }, node };
}
