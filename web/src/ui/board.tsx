import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Aim, Board, type View } from "../../../src/notation/page/board.js";
import type { Point } from "../rules";
import { useSettings, useWords } from "../services";
import type { Words } from "../words";
import { Button } from "./button";

interface Props {
  view: View;
  /** The line under the board, which a screen reader reads out when it changes. */
  status: ComponentChildren;
  onPick?: (point: Point) => void;
  onAim?: (point: Point | null) => void;
  /** Controls that must stay beside the board on a phone. */
  children?: ComponentChildren;
}

/** On a phone, what was tapped may lie far below the board that it changes. */
export function revealBoard(): void {
  document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
}

export function Stage({ view, status, onPick, onAim, children }: Props) {
  const [words, { confirmsTouch }] = [useWords(), useSettings()];
  const svg = useRef<SVGSVGElement>(null);
  const board = useRef<Board>();
  const [aim, setAim] = useState<Aim | null>(null);
  const handlers = useRef({ onPick, onAim });
  handlers.current = { onPick, onAim };

  useLayoutEffect(() => {
    if (!svg.current) return;
    board.current ??= new Board(svg.current, {
      onPick: (point) => handlers.current.onPick?.(point),
      onAim: (aim) => {
        setAim(aim?.by === "mouse" ? null : aim);
        handlers.current.onAim?.(aim?.point ?? null);
      },
    });
    svg.current.classList.toggle("one-tap", !confirmsTouch);
    board.current.show(view);
  }, [view, confirmsTouch]);

  return (
    <section class="stage">
      <svg ref={svg} tabindex={0} role="application" aria-label={words.board.label} aria-describedby="stones" />
      <div class="status">
        <p role="status">{status}</p>
        {aim?.by === "touch" && (
          <Button
            primary
            icon="check"
            label={words.board.confirm(aim.point)}
            onClick={() => board.current?.confirm()}
          />
        )}
      </div>
      {children}
      <p id="stones" hidden>
        {words.board.stones(pointsOf(view, "black"), pointsOf(view, "white"))}
      </p>
      <p class="unseen" aria-live="assertive">
        {aim?.by === "key" && spoken(view, aim.point, words)}
      </p>
    </section>
  );
}

const played = (view: View) => view.stones.filter((stone) => !stone.isGhost);

const pointsOf = (view: View, color: string): string =>
  played(view)
    .flatMap((stone) => (stone.color === color ? [stone.point] : []))
    .join(" ");

function spoken(view: View, point: Point, words: Words): string {
  const stone = played(view).find((it) => it.point === point);
  const content = stone ? words.colors[stone.color === "black" ? "black" : "white"] : words.board.empty;
  const marks = (view.marks ?? []).filter((mark) => mark.point === point);
  return [point, content, ...marks.flatMap(({ kind, text }) => [words.board.marks[kind], text])]
    .filter(Boolean)
    .join(", ");
}
