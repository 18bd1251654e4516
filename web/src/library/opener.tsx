import { useEffect, useRef, useState } from "preact/hooks";
import { useCell } from "../cell";
import { catalogue, type Given, type Listing, messageOf, type ReadFormat } from "../rules";
import { useServices, useWords } from "../services";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Select, Text } from "../ui/fields";
import { Waiting } from "../ui/loading";
import { range, TermsLabel } from "../ui/terms";
import { wordsFor } from "../words";
import { open, type Source } from "./open";

const ENCODINGS = ["utf-8", "gbk", "big5", "shift_jis", "euc-kr", "windows-1251", "windows-1250", "windows-1252"];
const FORMATS: ReadFormat[] = [
  "sgf",
  "lib",
  "psq",
  "moves",
  "points",
  "pos",
  "bdt",
  "rif",
  "sav",
  "rec",
  "playok",
  "links",
];
const MOST_LISTED = 100;

/** Takes what is dropped or pasted anywhere, and shows the dialog while something is being opened. */
export function Opener() {
  const { opening } = useServices();
  const source = useCell(opening);
  useEffect(() => {
    const take = (event: Event, data: DataTransfer | null) => {
      const isField = event.target instanceof Element && event.target.matches("input, textarea");
      const text = isField ? "" : (data?.getData("text").trim() ?? "");
      const brought = data?.files[0] ?? (text && new Blob([text]));
      if (!brought) return;
      event.preventDefault();
      opening.value = brought;
    };
    const [stop, allow] = [new AbortController(), (event: Event) => event.preventDefault()];
    addEventListener("dragover", allow, stop);
    addEventListener("drop", (event) => take(event, event.dataTransfer), stop);
    addEventListener("paste", (event) => take(event, event.clipboardData), stop);
    return () => stop.abort();
  }, [opening]);
  return source && <OpenDialog source={source === "ask" ? undefined : source} />;
}

/** It tries again whenever an option changes, so that an error can be put right in place. */
function OpenDialog({ source }: { source?: Source }) {
  const services = useServices();
  const words = useWords();
  const picker = useRef<HTMLInputElement>(null);
  const { opening } = services;
  const [text, setText] = useState("");
  const [given, setGiven] = useState<Given>({});
  const [choice, setChoice] = useState<{ source?: Source; number: number }>();
  const [state, setState] = useState<{ games?: Listing[]; error?: string }>({});
  const number = choice?.source === source ? choice?.number : undefined;

  useEffect(() => {
    if (!source) return;
    const stop = new AbortController();
    setState({});
    open(
      source,
      { given, number, signal: stop.signal },
      services,
      wordsFor(services.preferences.settings.value.language),
    ).then(
      (games) => stop.signal.aborted || (games ? setState({ games }) : (services.opening.value = null)),
      (error: unknown) => stop.signal.aborted || setState({ error: messageOf(error) }),
    );
    return () => stop.abort();
  }, [source, given, number, services]);

  const close = () => (opening.value = null);
  if (state.games) {
    return (
      <Dialog title={words.open.title} onClose={close}>
        <Games games={state.games} onPick={(number) => setChoice({ source, number })} />
      </Dialog>
    );
  }
  const run = () => (opening.value = new Blob([text]));
  const pick = (input: HTMLInputElement) => {
    opening.value = input.files?.[0] ?? "ask";
    input.value = "";
  };
  return (
    <Dialog title={words.open.title} onClose={close} action={{ label: words.open.title, run, disabled: !text.trim() }}>
      {source && !state.error && <Waiting text={words.open.reading} />}
      {state.error && (
        <p class="notice" role="alert">
          {words.open.failed(
            source?.name ?? "",
            state.error.replace(
              /--(encoding|rule|size|read-as)/g,
              (_, flag: keyof typeof words.open.flags) => `“${words.open.flags[flag]}”`,
            ),
          )}
        </p>
      )}
      <input ref={picker} type="file" hidden onChange={(event) => pick(event.currentTarget)} />
      <Button primary icon="open" label={words.open.choose} onClick={() => picker.current?.click()} />
      <p class="help">{words.open.help}</p>
      <Text rows={3} label={words.open.paste} value={text} onChange={setText} />
      <details open={Boolean(state.error)}>
        <summary>{words.open.options}</summary>
        <Options given={given} onChange={setGiven} />
      </details>
    </Dialog>
  );
}

function Options({ given, onChange }: { given: Given; onChange: (given: Given) => void }) {
  const [words, { rules, leastSide, mostSide }] = [useWords(), catalogue()];
  const field = <Key extends keyof Given>(
    key: Key,
    label: string,
    values: NonNullable<Given[Key]>[],
    name: (value: NonNullable<Given[Key]>) => string = String,
  ) => (
    <Select<Given[Key] | undefined>
      label={label}
      value={given[key]}
      options={[[undefined, words.open.automatic], ...values.map((value) => [value, name(value)] as const)]}
      onChange={(value) => onChange({ ...given, [key]: value })}
    />
  );
  const { flags } = words.open;
  return (
    <div class="fields">
      {field("encoding", flags.encoding, ENCODINGS)}
      {field("format", flags["read-as"], FORMATS)}
      {field("rule", flags.rule, rules, (rule) => words.rules[rule])}
      {field("size", flags.size, range(leastSide, mostSide).map(String))}
    </div>
  );
}

function Games({ games, onPick }: { games: Listing[]; onPick: (number: number) => void }) {
  const words = useWords();
  const [filter, setFilter] = useState("");
  const rows = games.map((game, index) => {
    const about =
      "error" in game ? game.error : [words.title("", game.header), game.header.event, game.header.date].join(" ");
    return { game, number: index + 1, text: `${index + 1}. ${about}` };
  });
  const found = rows.filter(({ text }) => text.toLowerCase().includes(filter.toLowerCase()));
  return (
    <>
      <Text label={words.open.find(games.length)} value={filter} onChange={setFilter} />
      <ul class="entries">
        {found.slice(0, MOST_LISTED).map(({ game, number, text }) => (
          <li key={number}>
            <button type="button" class="entry" disabled={"error" in game} onClick={() => onPick(number)}>
              <bdi>{text}</bdi>
              {"moves" in game && (
                <span class="help">
                  <TermsLabel terms={game} /> · {words.library.moves(game.moves)}
                </span>
              )}
            </button>
          </li>
        ))}
      </ul>
      {found.length > MOST_LISTED && <p class="help">{words.open.more(found.length - MOST_LISTED)}</p>}
    </>
  );
}
