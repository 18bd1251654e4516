import { useCallback, useState } from "preact/hooks";
import { useCell } from "../cell";
import { endingOf, lineOf, nameOf } from "../play/game";
import { describe, messageOf } from "../rules";
import { useServices, useWords } from "../services";
import type { Summary } from "../store/database";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icons";
import { useLoaded } from "../ui/loading";
import { TermsLabel } from "../ui/terms";
import type { Words } from "../words";
import { saveBackup } from "./saving";

const PAGE = 40;

/** An entry's title, and a few words on where it stands. */
function about(entry: Summary, words: Words): [string, string] {
  if (entry.kind === "study") {
    return [words.title(entry.name, entry.record.header) || words.library.untitled, words.library.moves(entry.moves)];
  }
  try {
    const facts = describe(lineOf(entry));
    const [black, white] = [nameOf(entry, "black", facts, words), nameOf(entry, "white", facts, words)];
    const ending = endingOf(entry, facts);
    const state = ending ? words.ending(ending) : words.library.unfinished;
    return [words.title("", { black, white }), `${words.library.moves(facts.stones.length)} · ${state}`];
  } catch (error) {
    // One bad game from a backup must not hide the others, and can then be deleted.
    return [words.failure, messageOf(error)];
  }
}

export function LibraryScreen() {
  const [{ shelf, opening, router }, words] = [useServices(), useWords()];
  const entries = useLoaded(
    useCallback(() => shelf.list(), [shelf]),
    useCell(shelf.changes),
  );
  const [shown, setShown] = useState(PAGE);
  const [doomed, setDoomed] = useState<Summary | null>(null);
  const date = new Intl.DateTimeFormat(words.tag, { dateStyle: "medium", timeStyle: "short" });
  const remove = ({ id }: Summary) => {
    void shelf.remove(id);
    setDoomed(null);
  };
  return (
    <div class="page">
      <section class="card">
        <div class="heading wraps">
          <h2>{words.library.title}</h2>
          <div class="row">
            <Button icon="open" label={words.library.import} onClick={() => (opening.value = "ask")} />
            <Button icon="save" label={words.library.export} onClick={() => void saveBackup(shelf)} />
          </div>
        </div>
        {entries?.length === 0 && <p class="empty">{words.library.empty}</p>}
        <ul class="entries">
          {entries?.slice(0, shown).map((entry) => {
            const [[title, state], screen] = [about(entry, words), entry.kind === "game" ? "play" : "analyse"] as const;
            return (
              <li key={entry.id}>
                <Icon name={screen} />
                <a class="entry" href={`#/${screen}/${entry.id}`}>
                  <bdi>{title}</bdi>
                  <span class="help">
                    <TermsLabel terms={entry.kind === "game" ? entry.start : entry.record} /> · {state}
                  </span>
                  <span class="help">{date.format(entry.updated)}</span>
                </a>
                <Button
                  quiet
                  icon="review"
                  label={words.screens.review}
                  onClick={() => router.go(`#/review/${entry.id}`)}
                />
                <Button quiet icon="remove" label={words.delete} onClick={() => setDoomed(entry)} />
              </li>
            );
          })}
        </ul>
        {entries && entries.length > shown && (
          <Button label={words.library.more} onClick={() => setShown(shown + PAGE)} />
        )}
        <p class="help">{words.library.help}</p>
      </section>
      {doomed && (
        <Dialog
          title={words.delete}
          onClose={() => setDoomed(null)}
          action={{ label: words.delete, run: () => remove(doomed) }}
        >
          <p>{words.library.deleting(about(doomed, words)[0])}</p>
        </Dialog>
      )}
    </div>
  );
}
