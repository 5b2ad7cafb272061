import type { Report } from "@/core/evidence/report";
import { report } from "./runs";

const SCREENS =
  "Title,Options,Level select,Play,Paused,Game over,High scores,Level complete,Shop,Level 2,Credits,Boss fight";
const MOVES: [number, number, string][] = [
  [0, 2, 'Click "Start"'],
  [0, 1, 'Click "Options"'],
  [1, 0, "Escape"],
  [0, 10, 'Click "Credits"'],
  [2, 3, "Enter"],
  [3, 3, "Arrow keys"],
  [3, 4, "P"],
  [3, 4, "Escape"],
  [4, 3, "P"],
  [3, 5, "Wait 12 s"],
  [5, 3, "Space"],
  [5, 6, 'Click "Scores"'],
  [6, 0, "Escape"],
  [3, 7, "Hold ArrowRight 8 s"],
  [7, 8, 'Click "Shop"'],
  [8, 9, "Enter"],
  [7, 9, "Enter"],
  [9, 11, "Hold ArrowUp 3 s"],
];

/** A made-up report of a game that was played through, and crashed. Its pictures are frames 1 to 12. */
export const TOURED: Report = {
  ...report("broken", "An error in the game's code ends play."),
  clip: "frames/4.webp",
  findings: [
    {
      code: "crashed",
      severity: "error",
      message: "An error in the game's code ends play.",
      fix: "Correct the code that throws this error.",
      evidence: ["frames/4.webp"],
      details: ["Uncaught TypeError: Cannot read properties of undefined (reading 'rooms')"],
      stack: [
        { file: "src/level.ts", line: 112, function: "build" },
        { file: "game.wasm", line: null, function: "<b>tick</b>" },
        { file: "index.html", line: 9, function: null },
      ],
      steps: ['Click "Start"', "Hold ArrowLeft 0.4 s"],
    },
  ],
  reached: ["menu", "play", "paused", "resumed", "ended", "restarted", "next-level"],
  coverage: { gameSeconds: 312, places: 41, code: 0.71 },
  map: {
    screens: SCREENS.split(",").map((label, index) => ({ label, picture: `frames/${index + 1}.webp` })),
    moves: MOVES.map(([from, to, label]) => ({ from, to, label })),
  },
  earlierFaults: [
    { code: "cannot-resume", message: "Play does not go on after a pause.", status: "fixed" },
    { code: "crashed", message: "An error in the game's code ends play.", status: "still-there" },
    { code: "bad-value", message: 'The score shows "NaN".', status: "not-reached" },
  ],
};
