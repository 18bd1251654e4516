const RING = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0-${2 * r} 0`;

/** Strokes in a square of 24. */
const PATHS = {
  play: `${RING(8, 15.5, 4.5)}${RING(16, 8.5, 4.5)}`,
  analyse: `${RING(10.5, 10.5, 6.5)}M15.5 15.5L21 21`,
  review: "M3 4v16h18M7 15l4-6 4 4 5-7",
  puzzles: `${RING(12, 12, 9)}${RING(12, 12, 4.5)}M12 12v.01`,
  library: "M4 4h4v16H4zM8 7h4v13H8M14 6.5l3.7-1 3.6 13.5-3.7 1z",
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  settings: `M3 7h10M19 7h2M3 17h2M11 17h10${RING(16, 7, 3)}${RING(8, 17, 3)}`,
  first: "M6 5v14M18 5l-7 7 7 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  add: "M12 5v14M5 12h14",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10H9",
  hint: "M9.5 21h5M9 17.5v-2.3a6.5 6.5 0 1 1 6 0v2.3z",
  resign: "M5 21V4h14l-3 4.5 3 4.5H5",
  pass: "M4 12h15M13 6l6 6-6 6",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  turn: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  mirror: "M12 3v18M8 7v10H2.5zM16 7v10h5.5z",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  save: "M12 3v12M8 11l4 4 4-4M5 16v4h14v-4",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  promote: "M12 20V6M6 12l6-6 6 6M5 3h14",
  bar: `${RING(12, 12, 8)}M6.5 17.5l11-11`,
  prove: "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  details: `${RING(12, 12, 9)}M12 11v6M12 7.5v.01`,
  check: "M5 13l4.5 4.5L19 7",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** A stone as an ornament, beside words that name its colour. */
export function Disc({ color }: { color: string }) {
  return <span class={`disc ${color}`} aria-hidden="true" />;
}
