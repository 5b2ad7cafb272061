import { markup } from "@/core/text/markup";

export const STYLES = markup`
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --line: #e1e4ea; --ink: #161a23; --soft: #596173;
  --good: #12733c; --warn: #8f5a00; --bad: #c22531; --unsure: #3c5aa6;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0e1117; --card: #171b24; --line: #2a303d; --ink: #e9ecf2; --soft: #9ba4b5;
    --good: #56d68a; --warn: #f2b94b; --bad: #ff7b83; --unsure: #93b1ff;
  }
}
.playable, .completed { --tone: var(--good); }
.degraded, .warning { --tone: var(--warn); }
.broken, .error, .failed { --tone: var(--bad); }
.inconclusive, .note { --tone: var(--unsure); }
.info, .skipped { --tone: var(--soft); }
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 1080px; margin: auto; padding: 24px 20px 64px; overflow-wrap: anywhere; }
h1, h2, h3, p, figure, dl, dd { margin: 0; }
h1 { display: flex; align-items: center; gap: 12px; color: var(--tone); font-size: 34px; text-transform: capitalize; }
h1 span { display: grid; place-items: center; flex: none; width: 40px; height: 40px; border-radius: 50%;
  background: var(--tone); color: var(--card); font-size: 19px; }
h2 { margin: 36px 0 4px; font-size: 19px; }
h3 { font-size: 16px; }
img { display: block; width: 100%; border: 1px solid var(--line); border-radius: 8px; background: #000; }
figure img { aspect-ratio: 4 / 3; object-fit: contain; }
figcaption, dt, .soft { color: var(--soft); font-size: 13px; }
figcaption { margin-top: 4px; }
code, kbd, .log td:last-child { font: 13px/1.5 ui-monospace, monospace; }
kbd { padding: 3px 10px; border: 1px solid var(--line); border-bottom-width: 3px; border-radius: 6px; font-weight: 600; }
.top { display: flex; flex-wrap: wrap; gap: 4px 16px; margin-bottom: 16px; }
.top span { color: var(--soft); }
.card { margin-top: 12px; padding: 18px 20px; border: 1px solid var(--line); border-radius: 12px; background: var(--card); }
.card > * + * { margin-top: 10px; }
.hero { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr)); gap: 28px;
  align-items: center; padding: 28px; border-top: 4px solid var(--tone); }
.hero > * { margin: 0; }
.reason { margin: 12px 0 20px; font-size: 19px; }
.facts { display: grid; grid-template-columns: repeat(auto-fill, minmax(130px, 1fr)); gap: 12px 20px; }
.facts dd { font-weight: 600; }
.scores dd { font-size: 26px; }
meter { display: block; width: 100%; }
.strip { display: flex; gap: 12px; overflow-x: auto; }
.strip figure { flex: 0 0 200px; margin: 0; }
.pictures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(260px, 100%), 1fr)); gap: 12px; }
.finding { border-left: 4px solid var(--tone); }
.stack { padding: 10px 14px; border-radius: 8px; background: var(--page); list-style: none; }
.stack li + li { color: var(--soft); }
.map { overflow-x: auto; }
.map svg { display: block; width: 100%; margin: auto; fill: var(--soft); font-size: 12px; }
.map .line { fill: none; stroke: var(--soft); stroke-width: 1.25; }
.map rect { fill: #000; stroke: var(--line); }
.map text { fill: var(--ink); stroke: var(--card); stroke-width: 6; stroke-linejoin: round; paint-order: stroke;
  text-anchor: middle; dominant-baseline: central; }
.map .name { stroke: none; font-weight: 600; }
.tag { color: var(--tone); font-size: 13px; font-weight: 600; white-space: nowrap; }
summary { font-weight: 600; cursor: pointer; }
summary .soft { margin-left: 8px; font-weight: 400; }
ul, ol { margin: 0; padding-left: 22px; }
table { width: 100%; border-collapse: collapse; font-size: 14px; }
th, td { padding: 6px 14px 6px 0; border-top: 1px solid var(--line); text-align: left; vertical-align: top; }
th { color: var(--soft); font-weight: 500; }
th, td:first-child, td:nth-child(2) { white-space: nowrap; }
`;
