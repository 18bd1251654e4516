// What becomes of a file or a text that the user brings.

import { newStudy } from "../analyse/study";
import { parseRoute } from "../router";
import type { Given, Listing } from "../rules";
import type { Services } from "../services";
import { isBackup, readBackup } from "../store/formats";
import type { Words } from "../words";

/** A file, or a text with no name. */
export type Source = Blob & { name?: string };

const MOST_MEGABYTES = { file: 32, backup: 256 };
/** What a file is shows within so many bytes. */
const GLANCE_BYTES = 4096;

/** Opens it, unless it holds several games, which are then returned to choose from. */
export async function open(
  source: Source,
  { given, number, signal }: { given: Given; number?: number; signal: AbortSignal },
  { files, shelf, router, toast, preferences }: Services,
  words: Words,
): Promise<Listing[] | undefined> {
  const start = (await source.slice(0, GLANCE_BYTES).text()).trim();
  const isJson = start.startsWith("{");
  const most = MOST_MEGABYTES[isJson && isBackup(start) ? "backup" : "file"];
  if (source.size > most * 2 ** 20) throw new Error(words.open.tooLarge(most));

  if (/^\S*#\/analyse\?\S+$/.test(start)) {
    const hash = start.slice(start.indexOf("#"));
    if (parseRoute(hash).query.has("rule")) return void router.go(hash);
  }
  if (isJson && isBackup(start)) {
    const backup = readBackup(await source.text());
    if (backup.puzzles.length > 0)
      await files.run("readPuzzles", backup.puzzles.map((it) => it.json).join("\n"), { signal });
    const count = await shelf.merge(backup);
    toast.value = { text: words.open.imported(count) };
    return void router.go("#/library");
  }
  if (isJson) {
    const puzzles = await files.run("readPuzzles", await source.text(), { signal });
    await shelf.addProgress({ puzzles: puzzles.map(({ id, json }) => ({ id, json })) });
    preferences.change({ puzzleSet: "own" });
    toast.value = { text: words.open.puzzles(puzzles.length) };
    return void router.go("#/puzzles");
  }
  const [bytes, name] = [new Uint8Array(await source.arrayBuffer()), source.name ?? ""];
  const { games, record, isGarbled } = await files.run("read", { bytes, name, given, number }, { signal });
  if (!record) return games;
  const remarks = [
    record.isRuleGuessed && words.open.guessed(words.rules[record.rule]),
    isGarbled && words.open.garbled,
  ];
  if (remarks.some(Boolean)) toast.value = { text: remarks.filter(Boolean).join(" ") };
  const entry = newStudy(record, record.header.black || record.header.white ? "" : name);
  void shelf.save({ entry, revision: 0 });
  router.go(`#/analyse/${entry.id}`);
}
