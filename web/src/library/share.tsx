import { useState } from "preact/hooks";
import { linkTo } from "../links";
import { describe, type Game, type GameRecord, messageOf, plainSteps, type WrittenFormat } from "../rules";
import { useServices, useWords } from "../services";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { saveFile, toPng } from "./saving";

const FORMATS: [WrittenFormat, string][] = [
  ["sgf", "SGF"],
  ["lib", "RenLib"],
  ["psq", "Piskvork"],
];

interface Props {
  record: GameRecord;
  name?: string;
  /** What is on the board. */
  position: Game;
  /** The same line, to its end. */
  line: Game;
  onClose: () => void;
}

/** A link to the whole line that opens at the position, or to the position alone if the rest does not follow from it. */
function addressOf(position: Game, line: Game): string {
  const { game } = describe(position);
  const [own, shown] = [game.steps, plainSteps(game).length];
  let hash = linkTo(position);
  try {
    const whole = describe(line).game.steps;
    if (JSON.stringify(whole.slice(0, own.length)) === JSON.stringify(own)) hash = linkTo(line, shown);
  } catch {
    // A variation from a file may hold an illegal move.
  }
  return new URL(hash, location.href).href;
}

export function ShareDialog({ record, name = "", position, line, onClose }: Props) {
  const [{ files }, words] = [useServices(), useWords()];
  const [message, setMessage] = useState("");
  const [title, address] = [words.title(name, record.header), addressOf(position, line)];
  const stem =
    title
      .replace(/\.\w{1,4}$/, "")
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .slice(0, 60) || "cinque";
  const report = (work: Promise<string | void>) => {
    setMessage(words.share.working);
    work.then(
      (done) => setMessage(done ?? ""),
      (error: unknown) => setMessage(words.share.failed(messageOf(error))),
    );
  };
  const write = async (format: WrittenFormat) =>
    saveFile(`${stem}.${format}`, new Uint8Array(await files.run("write", { record, format })));
  const draw = async (format: "png" | "svg") => {
    const svg = await files.run("picture", { game: position, caption: title || words.rules[record.rule] });
    saveFile(`${stem}.${format}`, format === "png" ? await toPng(svg) : svg);
  };
  const copy = async () => {
    await navigator.clipboard.writeText(address);
    return words.share.copied;
  };
  return (
    <Dialog title={words.share.title} onClose={onClose}>
      <h3>{words.share.link}</h3>
      <div class="row tight">
        <input
          readOnly
          value={address}
          aria-label={words.share.link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button primary label={words.share.copy} onClick={() => report(copy())} />
      </div>
      <p class="help">{words.share.linkHelp}</p>
      <h3>{words.share.file}</h3>
      <div class="row">
        {FORMATS.map(([format, label]) => (
          <Button key={format} icon="save" label={label} onClick={() => report(write(format))} />
        ))}
      </div>
      <p class="help">{words.share.fileHelp}</p>
      <h3>{words.share.picture}</h3>
      <div class="row">
        {(["png", "svg"] as const).map((format) => (
          <Button key={format} icon="save" label={format.toUpperCase()} onClick={() => report(draw(format))} />
        ))}
      </div>
      <p role="status">{message}</p>
    </Dialog>
  );
}
