// Links that hold a position or a game. `docs/web.md` gives the format.

import {
  COLORS,
  type Color,
  describe,
  type Game,
  type Note,
  type OpeningRule,
  plainSteps,
  type Rule,
  type Stone,
} from "./rules";

const VERSION = "1";

/** A set-up as the notes of a game's first node. */
export function setUpNotes(stones: Stone[], toMove: Color): Note[] {
  return [...stones.map(({ point, color }): Note => ({ place: [color, point, point] })), { toMove }];
}

/** The address of a game, which opens after `shown` of its steps. */
export function linkTo(whole: Game, shown?: number): string {
  const { game } = describe(whole);
  const steps = plainSteps(game);
  const fields = { v: VERSION, rule: game.rule, size: game.size, opening: game.openingRule ?? "" };
  const entries = Object.entries(fields);
  if (steps.length < game.steps.length) {
    const { stones, toMove } = describe({ ...game, steps: game.steps.slice(0, 1) });
    for (const color of COLORS) {
      entries.push([color, stones.flatMap((stone) => (stone.color === color ? [stone.point] : [])).join("-")]);
    }
    entries.push(["turn", toMove]);
  }
  entries.push(["moves", steps.join("-")], ["at", shown !== undefined && shown < steps.length ? String(shown) : ""]);
  return `#/analyse?${new URLSearchParams(entries.filter(([, value]) => value)).toString()}`;
}

/** The game in a link, which the rules have yet to check. */
export function readLink(query: URLSearchParams): { game: Game; shown?: number } {
  const version = query.get("v") ?? VERSION;
  if (version !== VERSION) throw new Error(`a link of version ${version}; this app reads version ${VERSION}`);
  const list = (key: string) => query.get(key)?.split("-").filter(Boolean) ?? [];
  const stones = COLORS.flatMap((color) => list(color).map((point) => ({ point, color })));
  const hasSetUp = stones.length > 0 || query.has("turn");
  const game: Game = {
    rule: (query.get("rule") ?? "freestyle") as Rule,
    size: query.get("size") ?? "15",
    openingRule: (query.get("opening") ?? undefined) as OpeningRule | undefined,
    steps: [
      ...(hasSetUp ? [{ notes: setUpNotes(stones, (query.get("turn") ?? "black") as Color) }] : []),
      ...list("moves"),
    ],
  };
  const at = query.get("at") ?? "";
  return { game, shown: /^\d+$/.test(at) ? Number(at) : undefined };
}
