import type { Ending } from "../play/game";
import {
  type Color,
  type Facts,
  type Header,
  type Line,
  type Mark,
  other,
  type Point,
  type Reach,
  type Review,
  type Step,
} from "../rules";

const colors = { black: "Black", white: "White" };
const kinds: Record<Reach, string> = { fours: "by continuous fours", threats: "by threats", quiet: "with quiet moves" };
const marks: Record<Mark, string> = {
  foul: "forbidden move",
  "missed-win": "missed win",
  "slow-win": "slower win",
  "allows-win": "allows a forced win",
  blunder: "blunder",
  mistake: "mistake",
  inaccuracy: "inaccuracy",
};
const levels = [
  "beginner",
  "beginner",
  "casual",
  "casual",
  "practised",
  "practised",
  "strong",
  "very strong",
  "formidable",
];
const counted = (count: number, noun: string) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const compact = new Intl.NumberFormat("en", { notation: "compact" });

export const en = {
  tag: "en",
  name: "English",
  screens: { play: "Play", analyse: "Analyse", review: "Review", puzzles: "Puzzles", library: "Library" },
  navigation: "Sections",
  close: "Close",
  cancel: "Cancel",
  save: "Save",
  delete: "Delete",
  retry: "Try again",
  pass: "Pass",
  moves: "Moves",
  failure: "This cannot be shown",
  missing: "It is not kept in this browser. To pass a game on, use the link under Share.",
  toLibrary: "Go to the library",
  cannotStart: (cause: string) =>
    `Cinque could not start. It needs a connection the first time, and a browser from 2023 or later. (${cause})`,
  colors,
  rules: {
    freestyle: "Freestyle",
    standard: "Standard",
    renju: "Renju",
    caro: "Caro",
    "standard-caro": "Standard caro",
  },
  ruleHelp: {
    freestyle: "Five or more in a row wins: across, down or diagonally.",
    standard: "Exactly five in a row wins. Six or more does not.",
    renju:
      "Black wins with exactly five, and may not make a double three, a double four or six in a row. White is free.",
    caro: "Five or more in a row wins, unless both ends are blocked.",
    "standard-caro": "Exactly five in a row wins, unless both ends are blocked.",
  },
  terms: { rule: "Rule", openingRule: "Opening rule", none: "None", width: "Width", height: "Height" },
  header: { name: "Title", black: "Black", white: "White", event: "Event", date: "Date" },
  steps: { first: "To the start", back: "Back a move", forward: "Forward a move", last: "To the end" },

  title: (name: string, { black, white }: Header): string =>
    name || (black || white ? `${black || "?"} – ${white || "?"}` : ""),
  opening: ({ name, number }: NonNullable<Facts["opening"]>) => `${name} (${number})`,
  step: (step: Step): string => {
    const [word = "", detail = ""] = step.split(" ");
    const said: Record<string, string> = {
      "": "set-up",
      black: "takes black",
      white: "takes white",
      add: "adds two",
      declare: `declares ${detail}`,
      offer: `offers ${detail}`,
    };
    return said[word] ?? step;
  },
  choice: (step: Step): string =>
    ({ black: "Take black", white: "Take white", add: "Add two stones" })[step] ??
    `Offer ${step.replace(/\D+/, "")} fifth moves`,
  turn: ({ task, seat, toMove }: Facts): string => {
    const [who, stone] = [colors[seat], `a ${toMove} stone`];
    switch (task?.kind) {
      case undefined:
        return `${who} to move.`;
      case "anywhere":
        return `${who} places ${stone} anywhere.`;
      case "within":
        return `${who} places ${stone} ${task.side === 1 ? "on the centre" : `in the central ${task.side}×${task.side}`}.`;
      case "outside":
        return `${who} places ${stone} outside the central ${task.side}×${task.side}.`;
      case "choose":
        return `${who} chooses how to go on.`;
      case "declare":
        return `${who} declares how many fifth moves are offered.`;
      case "offer":
        return `${who} offers fifth moves: ${task.left} to go.`;
      case "keep":
        return `${who} picks the offer to keep.`;
    }
  },
  ending: ({ winner, cause }: Ending): string => {
    const how = {
      five: "with five in a row",
      foul: "by a forbidden move of black's",
      resignation: "by resignation",
      time: "on time",
      draw: "",
    };
    return winner ? `${colors[winner]} wins ${how[cause]}.` : "The game is drawn.";
  },
  outlook: ({ proved, plies, exact, chances }: Line, mover: Color): string => {
    if (plies === null) return proved ? "A draw (proved)" : `${Math.round(100 * chances)}% for ${mover} (estimate)`;
    return `${colors[proved === "win" ? mover : other(mover)]} wins in ${exact ? "" : "at most "}${Math.ceil(plies / 2)} (proved)`;
  },
  refusals: {
    occupied: "That point is taken.",
    over: "The game is over.",
    zone: "The opening rule puts this stone on one of the marked points.",
    mirror: "That offer mirrors an earlier one.",
    "not-offered": "The fifth move must be one of the offers.",
    other: "That is not allowed now.",
    overline: "Forbidden for black: six or more in a row.",
    "double four": "Forbidden for black: a double four.",
    "double three": "Forbidden for black: a double three.",
  },
  board: {
    label: "Board. Arrow keys choose a point, and Enter plays it.",
    empty: "empty",
    confirm: (point: Point) => `Place ${point}`,
    stones: (black: string, white: string) => `Black stones: ${black || "none"}. White stones: ${white || "none"}.`,
    marks: {
      forbidden: "forbidden",
      allowed: "allowed",
      offer: "offer",
      best: "best move",
      candidate: "good move",
      losing: "losing move",
      suggestion: "suggested",
      barred: "excluded",
      branch: "variation",
    } as Record<string, string>,
  },
  engine: {
    loading: "Loading the engine…",
    thinking: "Thinking…",
    failed: (cause: string) => `The engine is not working: ${cause}`,
  },
  update: { ready: "A new version of Cinque is ready.", reload: "Reload" },
  storage: {
    full: "This browser's storage is full, so your latest changes are not saved. Export a backup, or delete some games.",
    refused:
      "This browser refuses to store data, so nothing will outlast this tab. Export a backup to keep your games.",
    newer:
      "Your games were stored by a newer version of Cinque. Close its tabs and open it again; nothing is saved here.",
    forked: "Another tab has changed this too, so yours was saved as a copy. Both are in the library.",
  },
  settings: {
    title: "Settings",
    language: "Language",
    theme: "Appearance",
    themes: { auto: "Automatic", light: "Light", dark: "Dark" },
    numbers: "Number the stones",
    confirms: "On a touch screen, tap twice to place a stone",
    keyboard: "Keyboard",
    keys: "Tab to the board, choose a point with the arrow keys, and play it with Enter. Off the board, ← and → step through the moves, Home and End jump, and ↑ and ↓ change the variation.",
    about:
      "Cinque runs on this device, works offline and sends nothing anywhere. It is free software, under the MIT or Apache 2.0 licence.",
  },
  play: {
    newGame: "New game",
    start: "Start",
    opponent: "Opponent",
    opponents: { engine: "The engine", friend: "A friend here" },
    level: "Level",
    levelName: (level: number) => `${level} · ${levels[level - 1] ?? "full strength"}`,
    side: "You play",
    sides: { first: "Black", second: "White", random: "Either" },
    seats: { first: "First", second: "Second", random: "Either" },
    clock: "Clock",
    noClock: "No clock",
    control: ({ base, increment }: { base: number; increment: number }) =>
      `${base / 60_000} min${increment ? ` + ${increment / 1000} s a move` : ""}`,
    you: "You",
    engine: (level: number) => `Cinque level ${level}`,
    player: (number: number) => `Player ${number}`,
    begin: "Place a stone to begin.",
    yourMove: "Your move.",
    last: (step: string) => `Last: ${step}.`,
    hinted: (point: Point, outlook: string) => `Hint: ${point}. ${outlook}`,
    undo: "Undo",
    hint: "Hint",
    resign: "Resign",
    resigning: (color: Color) => `Give up the game for ${color}?`,
    review: "Review the game",
  },
  analyse: {
    engine: "Engine",
    lines: "Lines",
    effort: (depth: number, nodes: number) => `Depth ${depth} · ${compact.format(nodes)} nodes`,
    inOpening: "Analysis begins when the opening is over.",
    noMoves: "No other move holds.",
    exclude: (point: Point) => `Exclude ${point}`,
    restore: (point: Point) => `Allow ${point}`,
    playLine: "Play this line",
    tree: "Variations",
    emptyTree: "Play on the board, or open, drop or paste a game. Go back and play another move to start a variation.",
    comment: "Comment",
    promote: "Make this the main line",
    remove: "Delete this move",
    removing: (step: string) => `Delete ${step}, with its comment and all that follows it?`,
    illegal: (cause: string) => `This line breaks the rules: ${cause}`,
    tools: "Tools",
    newBoard: "New",
    oldIsKept: "What you have changed so far stays in the library.",
    turn: "Turn",
    mirror: "Mirror",
    details: "Details",
    cannotTransform: (cause: string) => `The board cannot be turned or mirrored: ${cause}`,
  },
  editor: {
    title: "Set up",
    brush: "Add stones",
    toMove: "To move",
    done: "Analyse this",
    clear: "Clear",
    counts: (black: number, white: number) => `${black} black, ${white} white`,
    help: "Choose an empty point to add a stone, and a stone to remove it.",
  },
  prove: {
    ask: "Is this a forced win?",
    searching: "Looking for a proof…",
    notFound: "No forced win was found for either side.",
    ruledOut: (color: Color, kind: Reach) =>
      `${colors[color]} has no win ${kind === "quiet" ? "of any kind" : kinds[kind]} (proved).`,
    nodes: (nodes: number) => `${compact.format(nodes)} positions searched`,
    longer: "Search longer",
    stop: "Stop",
    leave: "Back to the analysis",
    found: (color: Color, kind: Reach, moves: number) =>
      `Yes: ${color} wins ${kinds[kind]}, in at most ${counted(moves, "move")}.`,
    invitation: (color: Color) =>
      `The proof has been checked against every legal reply. Try any defence for ${color} on the board, and the proof answers it.`,
    answered: (color: Color, point: Point) => `${colors[color]} plays ${point}. Try to defend.`,
    toughest: "Stubborn defence",
    keep: "Add this line",
    save: "Save the proof",
  },
  review: {
    working: "Reviewing the game…",
    help: "Each move is compared with the best other one, on this device.",
    noMoves: "The game has no moves to review.",
    chart: "Black's winning chances",
    start: "Before the first move",
    move: ({ number, color, played, mark }: Review["moves"][number], isLosing: boolean): string => {
      const label = [mark && marks[mark], isLosing && "the losing move"].filter(Boolean).join(", ");
      return `${number}. ${colors[color]} ${played.move}${label && `: ${label}`}`;
    },
    /** By the names that a review's JSON gives them. */
    faults: {
      "a forbidden move": "The rule forbids this move, so it loses at once.",
      "a four ignored": "It leaves a four unblocked.",
      "an open three ignored": "It leaves an open three unblocked.",
      "a foul walked into": "It lets white make a four that black can block only on a forbidden point.",
      "a run of fours allowed": "It allows a win by continuous fours.",
      "a forced win allowed": "It allows a forced win.",
      "a five missed": "There was a five to make.",
      "a run of fours missed": "There was a win by continuous fours.",
      "a forced win missed": "There was a forced win.",
      "a misjudgement": "By the engine's estimate, it gives away much of the chances.",
    } as Record<string, string>,
    played: "Played",
    better: "Better",
    choice: "The engine's choice",
    inLine: (name: string, count: number, total: number) => `${name}: move ${count} of ${total} in best play`,
    retry: "Try again from here",
    toGame: "Back to the game",
    keyMoves: "Key moves",
    noKeyMoves: "No move was found wanting.",
    losing: (move: number) => `By the engine's judgement, the chances fell most at move ${move}.`,
    proved: (move: number) => `The game was lost by move ${move} (proved).`,
    missed: (moves: number[]) => `A win was missed at ${moves.length > 1 ? "moves" : "move"} ${moves.join(", ")}.`,
    decision: (played: string, better: string) => `In the opening, “${better}” was better than “${played}”.`,
  },
  puzzles: {
    loading: "Loading the puzzles…",
    task: (color: Color, moves: number) => `${colors[color]} to play, and win in ${moves}`,
    kinds: { fours: "A win by continuous fours", threats: "A win by threats", quiet: "A win with quiet moves" },
    difficulty: (difficulty: number) => `Difficulty ${difficulty} (the engine's estimate)`,
    help: "Any move that still wins by force is accepted. Only your first try counts for the rating.",
    right: "Right.",
    goOn: (color: Color, point: Point) => `Right. ${colors[color]} answers ${point}. Go on.`,
    weighing: (point: Point) => `Checking ${point}…`,
    refuted: ({ move, line }: Line, color: Color, outlook: string) =>
      `${move} lets the win go${line[1] ? `: ${other(color)} answers ${line[1]}` : ""}. ${outlook}`,
    unclear: (point: Point) =>
      `${point} may win, but no proof was found in time. It costs you nothing: look for a surer way.`,
    showing: "The solution…",
    results: { solved: "Solved!", failed: "Solved, at a later try.", shown: "That is the solution." },
    solution: "Solution",
    skip: "Skip",
    next: "Next puzzle",
    rating: "Your puzzle rating",
    tally: (solved: number, tried: number) => `${solved} of ${tried} solved at the first try`,
    set: "Puzzles",
    sets: { all: "Both rules", freestyle: "Freestyle", renju: "Renju", own: "From your files" },
  },
  library: {
    title: "Your games and analyses",
    empty: "Nothing here yet. Games that you play or open are kept here.",
    help: "These are kept in this browser only. A backup holds them all, with your puzzle progress, and opening it adds to what is here.",
    import: "Open or import",
    export: "Export a backup",
    untitled: "Analysis",
    unfinished: "Unfinished",
    moves: (count: number) => counted(count, "move"),
    more: "Show more",
    deleting: (title: string) => `Delete “${title}” for good?`,
  },
  open: {
    title: "Open",
    choose: "Choose a file",
    help: "SGF, RenLib, Piskvork, RenjuNet and other game files, a file of puzzles, or a backup. You can also drop or paste one anywhere in the app.",
    paste: "Or paste moves, SGF or a link",
    options: "How to read it",
    automatic: "Automatic",
    /** By the flags that the library's errors name. */
    flags: { encoding: "Encoding", rule: "Rule", size: "Size", "read-as": "Format" },
    reading: "Reading…",
    failed: (name: string, cause: string) => `${name || "That"} could not be opened: ${cause}`,
    tooLarge: (megabytes: number) => `it is over ${megabytes} MB`,
    guessed: (rule: string) => `No rule was named, so ${rule} is a guess. Details changes it.`,
    garbled: "Some of its text is unreadable. Open it again with another encoding.",
    imported: (count: number) => `The backup is imported. Games and analyses that were new: ${count}.`,
    puzzles: (count: number) => `Opened ${counted(count, "puzzle")}.`,
    find: (count: number) => `Find one of its ${counted(count, "game")}`,
    more: (count: number) => `And ${count} more. Type a name or a number to find them.`,
  },
  share: {
    title: "Share",
    link: "Link",
    linkHelp: "The link holds this line, and opens at this move.",
    copy: "Copy",
    copied: "The link is copied.",
    file: "File",
    fileHelp: "SGF keeps everything. RenLib keeps variations and comments, and Piskvork the main line.",
    picture: "Picture",
    working: "Working…",
    failed: (cause: string) => `That did not work: ${cause}`,
  },
};
