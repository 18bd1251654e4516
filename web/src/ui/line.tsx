import type { Point } from "../rules";

interface Props {
  moves: Point[];
  /** How many of them are on the board. */
  shown?: number;
  /** A mouse has shown the moves by hovering before it clicks, and a finger has not. */
  onPick: (count: number, isMouse: boolean) => void;
  onHover?: (count: number | null) => void;
}

/** The moves of a line, each of which is a button. */
export function LineMoves({ moves, shown, onPick, onHover }: Props) {
  const isMouse = (event: MouseEvent) => "pointerType" in event && event.pointerType === "mouse";
  return (
    <div class="moves" onPointerLeave={(event) => isMouse(event) && onHover?.(null)}>
      {moves.map((point, index) => (
        <button
          key={index}
          type="button"
          aria-current={index + 1 === shown}
          onClick={(event) => onPick(index + 1, isMouse(event))}
          onPointerMove={(event) => isMouse(event) && onHover?.(index + 1)}
        >
          {point}
        </button>
      ))}
    </div>
  );
}
