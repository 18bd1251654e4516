import type { GameRecord } from "../rules";
import { useServices } from "../services";
import { freshStamp, type SavedStudy } from "../store/formats";

export const newStudy = (record: GameRecord, name = ""): SavedStudy => ({
  ...freshStamp(),
  kind: "study",
  name,
  record,
});

/** Saves a record as a new tree, and goes to it. */
export function useStartStudy(): (record: GameRecord, name?: string) => void {
  const { shelf, router } = useServices();
  return (record, name) => {
    const entry = newStudy(record, name);
    void shelf.save({ entry, revision: 0 });
    router.go(`#/analyse/${entry.id}`);
  };
}
