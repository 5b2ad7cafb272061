/** What words on a game's screen mean. Every function takes raw text, from the DOM, a canvas or OCR. */

/** Lower case, without decoration, and with s p a c e d letters joined. */
export function plain(text: string): string {
  const words = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
  return /^(\S ){3,}\S$/.test(words) ? words.replace(/ /g, "") : words;
}

const START_VERBS =
  "start|play|begin|jouer|jugar|jogar|gioca|spielen|starten|commencer|démarrer|empezar|comenzar|iniciar|" +
  "começar|inizia|играть|старт|начать|graj|oyna|başla|mulai|スタート|はじめる|始める|開始|ゲームスタート|ゲーム開始|" +
  "プレイ|あそぶ|开始|开始游戏|開始遊戲|시작|게임 시작";
const START_LABEL = new RegExp(
  `^(let s |lets )?(${START_VERBS}|run game|launch game|start pause|start stop)( (the |a )?(new )?(game|now|playing|adventure|here|online|free))?$`,
);
const RESTART_LABEL =
  /^(restart|retry|replay|(try|play) again|restart game|もう一度|リトライ|重新开始|再玩一次)$/;
const ONWARD_LABEL =
  /^(new game|continue|resume|next|skip( \w+)?|ok|okay|go|enter|yes|done|ready|got it|close|dismiss|x|no thanks|not now|(maybe )?later|easy|normal|beginner|classic|casual|arcade|endless|story( mode)?|campaign|solo|single ?player|(1|one) ?p(layer)?|player vs? \w+|(level|stage|world) 0?1|(play|start) .{1,20}|次へ|つづける|続ける|继续|确定)$/;
/** Answers to a dialog that asks about sound before play. */
const SOUND_ANSWER = /^(enable|disable|allow|(play )?with(out)?) (audio|sounds?|music)$/;
const REFUSE_CONSENT =
  /^(reject|decline|deny|refuse)( \w+){0,2}$|^(only |use )?(necessary|essential)( \w+){0,2}$/;
const GIVE_CONSENT =
  /^(i )?(accept|agree|allow|consent|understand)( \w+){0,3}$|^(ok|got it|同意する|同意|alle akzeptieren|tout accepter|aceptar)$/;
const SIDE_CONTROL =
  /\b(mute|unmute|sound|audio|music|volume|sfx|settings?|options?|credits?|about|help|how to|instructions?|share|tweet|twitter|facebook|github|discord|full ?screen|language|pause|quit|exit|reset|save|load|import|export|delete|leaderboards?|(high ?)?scores|theme|(dark|night) mode|lights (on|off)|privacy|terms|log ?in|sign ?(in|up)|register|shop|store|more games|debug|fps|stats)\b/;
const PURCHASE =
  /\b(buy|purchase|subscribe|checkout|donate|premium|remove ads|watch (an? )?(ad|video)|patreon|paypal|add to cart)\b|[$€£¥]\s?\d|\d\s?[€£円]|購入|課金|充值/i;

export type LabelMeaning = "start" | "restart" | "onward";

/** What a button with this label would do, if it leads toward play. */
export function meaningOfLabel(label: string): LabelMeaning | null {
  const words = plain(label);
  if (START_LABEL.test(words) || /^\s*[▶►▷]\uFE0F?\s*$/u.test(label)) return "start";
  if (RESTART_LABEL.test(words)) return "restart";
  if (SOUND_ANSWER.test(words)) return "onward";
  return (ONWARD_LABEL.test(words) && !SIDE_CONTROL.test(words)) || /^\s*[×✕✖]\s*$/.test(label)
    ? "onward"
    : null;
}

/** Whether an element's id, classes or picture name say that it starts the game. */
export function hintsAtStart(hint: string): boolean {
  return /\b(start|play|begin)(btn|button|game)?\b/.test(hint) && !SIDE_CONTROL.test(hint);
}

/** 2 for refusing optional cookies, 1 for accepting, 0 for neither. */
export function consentRank(label: string): number {
  const words = plain(label);
  return REFUSE_CONSENT.test(words) ? 2 : Number(GIVE_CONSENT.test(words));
}

export function isSideControl(label: string): boolean {
  return SIDE_CONTROL.test(plain(label)) || /[🔇🔈🔉🔊♪♫⚙⏸]/u.test(label);
}

export function isPurchase(label: string): boolean {
  return PURCHASE.test(label.normalize("NFKC"));
}

const KEY_WORDS: [RegExp, string[]][] = [
  [/\bspace ?(bar)?\b|スペース|空格/, ["Space"]],
  [/\b(enter|return)\b|エンター|回车/, ["Enter"]],
  [/\b(arrows?|cursor keys)\b|矢印|方向键/, ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]],
  [/\bw ?a ?s ?d\b/, ["KeyA", "KeyD", "KeyW", "KeyS"]],
  [/\bshift\b/, ["Shift"]],
  [/\b(ctrl|control key)\b/, ["Control"]],
];

const RESTARTING = /\b(restart|retry|replay|respawn|(play|try|start) (again|over))\b/;

function keyFor(character: string): string {
  return /\d/.test(character) ? `Digit${character}` : `Key${character.toUpperCase()}`;
}

/** The keys that a line of instructions names, leaving out those for side controls. */
function namedKeys(text: string): string[] {
  return text.split(/[,;.|]/).flatMap((clause) => {
    const words = plain(clause);
    if (SIDE_CONTROL.test(words)) return [];
    const letters = words.matchAll(
      /\b(?:press|hit|push|hold|use|or|and) ([a-z\d])(?= to | or | and | for | key|$)|^([a-z]) to /g,
    );
    return [
      ...KEY_WORDS.flatMap(([pattern, keys]) => (pattern.test(words) ? keys : [])),
      ...[...letters].map((match) => keyFor(match[1] ?? match[2] ?? "")),
    ];
  });
}

/** Those of the named keys that play. A key that starts again changes the picture each time too. */
export function namedControls(text: string): string[] {
  return text.split(/[,;.|]/).flatMap((clause) => (RESTARTING.test(plain(clause)) ? [] : namedKeys(clause)));
}

export function namesWheel(text: string): boolean {
  return /\b(mouse ?|scroll ?)wheel\b|\b(scroll|wheel) (up |down )?(to|for)\b/.test(plain(text));
}

const KEY_NAMES: Record<string, string> = {
  esc: "Escape",
  escape: "Escape",
  space: "Space",
  spacebar: "Space",
  enter: "Enter",
  return: "Enter",
  tab: "Tab",
};
const ONE_KEY = `(${Object.keys(KEY_NAMES).join("|")}|[a-z])`;

/** The keys that a line gives for a purpose, as in "P to pause", "Esc: pause" and "Pause (P)". */
export function keysFor(purpose: RegExp, text: string): string[] {
  const before = new RegExp(
    `\\b${ONE_KEY} (?:key |bar |again )?(?:to |for )?(?:pause (?:and |or )?)?${purpose.source}`,
  );
  const after = new RegExp(`${purpose.source} (?:game )?(?:with |press )?${ONE_KEY}\\b`);
  return text.split(/[,;.|]/).flatMap((clause) => {
    const words = plain(clause);
    const name = before.exec(words)?.[1] ?? after.exec(words)?.at(-1);
    return name ? [KEY_NAMES[name] ?? keyFor(name)] : [];
  });
}

export interface Prompt {
  meaning: LabelMeaning;
  keys: string[];
  click: boolean;
}

/** Read from pixels, a closing "!" often becomes a thin letter. */
const PROMPT =
  /\b(press|hit|push|click|tap|touch|space|spacebar|enter|any key)\b.{0,40}?\b(?:to|for) (?:a )?(play again|try again|restart|retry|replay|start|play|begin|new game|(?:single|one|1) player|continue|skip|resume|launch|serve)[ilrt1]?\b/;
const BARE_PROMPT =
  /^(please )?(press|hit|push) (start|any (key|button)|space ?(bar)?|enter|fire|[a-z])( key| button)?$|^insert coin$/;
const EASTERN_PROMPT = /(クリック|タップ|キー|押|点击|按).{0,12}(スタート|開始|开始)/;

/** Reads a line such as "Press X to start". */
export function readPrompt(text: string): Prompt | null {
  const words = plain(text);
  const match = PROMPT.exec(words);
  // "Press F5 to restart" speaks of the browser, not of the game.
  if (/\b(f5|refresh|reload)\b/.test(words)) return null;
  if (words.length > 120 || !(match || BARE_PROMPT.test(words) || EASTERN_PROMPT.test(words))) return null;
  const purpose = match?.[2] ?? "start";
  const meaning = /again|^re(start|try|play)/.test(purpose)
    ? "restart"
    : /^(start|play|begin|new game|\w+ player)$/.test(purpose)
      ? "start"
      : "onward";
  const keys = namedKeys(match?.[0] ?? words);
  const pointer = /\b(click|tap|touch)\b|クリック|タップ|点击/.test(words);
  if (keys.length > 0 || pointer) return { meaning, keys, click: pointer };
  return { meaning, keys: ["Space", "Enter", "KeyZ", "KeyX"], click: true };
}

export function saysLost(text: string): boolean {
  return /\b(game ?over|you (lose|lost|died|are dead|re dead|crashed|failed))\b|ゲームオーバー|游戏结束/.test(
    plain(text),
  );
}

export function saysGameOver(text: string): boolean {
  const words = plain(text);
  return (
    saysLost(text) ||
    /\b(you (win|won|survived|scored)|final score|time ?(s|is)? up|the end|victory|defeat(ed)?|level (complete|clear)\w*|congratulations|wins|it s a (draw|tie))\b/.test(
      words,
    ) ||
    meaningOfLabel(text) === "restart" ||
    readPrompt(text)?.meaning === "restart"
  );
}

export function saysPaused(text: string): boolean {
  return /^(game )?paused?$|\bpaused\b|\b(to )?(resume|unpause)\b|一時停止|暂停/.test(plain(text));
}

export function saysLoading(text: string): boolean {
  const words = plain(text);
  return (
    words.length < 60 &&
    /\b(loading|downloading|please wait|preparing|initiali[sz]ing|cargando|chargement|carregando)\b|読み込み|加载|загрузка/.test(
      words,
    )
  );
}

/** The words of a logo that an engine or a studio shows before the game. */
export function saysSplash(text: string): boolean {
  return /^(made (with|in)|powered by)\b|\bpresents$|^(unity|godot|game engine)$/.test(plain(text));
}

export function asksForName(text: string): boolean {
  return /^(please )?(enter|type|what( i)?s|what s|choose) (in )?(your |a )?(\w+ )?(nick|user)?name\b/.test(
    plain(text),
  );
}

/** A heading over things to choose from before play, as in a character maker. */
export function asksForChoice(text: string): boolean {
  const things = "character|hero|avatar|class|skin|car|ship|level|stage|map|difficulty|mode|language";
  return new RegExp(
    `^(choose|select|pick|create|customi[sz]e) (your |a |an )?(game )?(${things})$|^(${things}) (select(ion)?|creat(ion|or))$`,
  ).test(plain(text));
}

export function saysBotWall(text: string): boolean {
  return /\b(verify(ing)? (that )?you are (a )?human|are you a robot|not a robot|checking your browser|just a moment|unusual traffic|captcha|access denied|attention required|too many requests)\b/.test(
    plain(text),
  );
}

export function saysNotFound(text: string): boolean {
  return /\b((page|file|game|site) (was |could |is )?not (be )?found|404|^not found$|domain (name )?(is|may be) (for sale|parked)|buy this domain|(domain|account) has (expired|been suspended)|no longer available|(doesn t|does not) exist|there isn t a \w+ pages site|welcome to nginx)\b/.test(
    plain(text),
  );
}

/** A field whose words would go to a search, a mailbox or other players. */
export function isForMessages({ role, hint }: { role: string; hint: string }): boolean {
  return role === "field" && /search|mail|comment|chat|message/.test(hint);
}
