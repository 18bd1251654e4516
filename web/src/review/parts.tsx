import { useLayoutEffect, useRef } from "preact/hooks";
import { keepInView } from "../../../src/notation/page/gestures.js";
import { drawChances, isKeyMove, tone } from "../../../src/review/page/chart.js";
import type { Facts, Header, Review } from "../rules";
import { useWords } from "../services";
import { revealBoard } from "../ui/board";

interface Props {
  review: Review;
  /** The move in view. */
  number: number;
  onPick: (number: number) => void;
}

export function Chart({ review, number, onPick }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const moveCursor = useRef<(number: number) => void>();
  const pick = useRef(onPick);
  pick.current = onPick;
  useLayoutEffect(() => {
    if (!svg.current) return;
    moveCursor.current ??= drawChances(svg.current, review, (picked) => pick.current(picked));
    moveCursor.current(number);
  });
  return <svg ref={svg} role="img" aria-label={useWords().review.chart} onClick={revealBoard} />;
}

export function KeyMoves({ review, number, onPick }: Props) {
  const words = useWords().review;
  const list = useRef<HTMLUListElement>(null);
  const moves = review.moves.filter((move) => isKeyMove(review, move));
  useLayoutEffect(() => {
    if (list.current) keepInView(list.current, list.current.querySelector("[aria-current=true]"));
  }, [number]);
  const pick = (picked: number) => {
    onPick(picked);
    revealBoard();
  };
  return (
    <section class="card grows">
      <h2>{words.keyMoves}</h2>
      {moves.length === 0 && <p class="help">{words.noKeyMoves}</p>}
      <ul ref={list} class="key-moves">
        {moves.map((move) => (
          <li key={move.number}>
            <button
              type="button"
              class={tone(review, move)}
              aria-current={move.number === number}
              onClick={() => pick(move.number)}
            >
              {words.move(move, move.number === review.losing_move)}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The game in a few sentences, which keep proof and judgement apart. */
export function Story({ review, header, end }: { review: Review; header: Header; end: Facts }) {
  const words = useWords();
  const { losing_move: losing, proved_from: proved, missed_wins: missed, decisions = [] } = review;
  const steps = (list: string) => list.split(", ").map(words.step).join(", ");
  const sentences = [
    end.outcome && words.ending(end.outcome),
    losing && words.review.losing(losing),
    proved && words.review.proved(proved),
    missed.length > 0 && words.review.missed(missed),
    ...decisions.map(
      ({ mark, played, better }) => mark && better && words.review.decision(steps(played.steps), steps(better.steps)),
    ),
  ];
  return (
    <p class="story">
      <bdi>{words.title("", header)}</bdi> {sentences.filter(Boolean).join(" ")}
    </p>
  );
}
