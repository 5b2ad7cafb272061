import { wordsOf } from "./text-match";

export interface FieldWords {
  /** Labels that the field may have, likeliest first. */
  labels: string[];
  /** For a field that no control's role gives away. */
  kind?: "date" | "number" | "option";
  /** Other words for a value. */
  values?: Record<string, string[]>;
}

/** Words, and never any site's selectors. */
export interface WorkflowProfile {
  fields: Record<string, FieldWords>;
  submit: string[];
}

const NONSTOP = ["Nonstop", "Direct", "No stops", "None", "直行便", "なし"];

export const WORKFLOW_PROFILES = {
  login: {
    fields: {
      username: {
        labels: [
          "Username",
          "User name",
          "Email",
          "E-mail address",
          "Login",
          "Account",
          "User ID",
          "ユーザー名",
          "メールアドレス",
          "ID",
        ],
      },
      email: { labels: ["Email", "E-mail address", "Username", "メールアドレス"] },
      password: {
        labels: ["Password", "Passcode", "Passwort", "Contraseña", "Mot de passe", "パスワード", "密码"],
      },
      remember: { labels: ["Remember me", "Keep me signed in", "Stay signed in"] },
    },
    submit: ["Sign in", "Log in", "Continue", "Next", "ログイン", "サインイン", "次へ"],
  },
  age_gate: {
    fields: {
      birthday: {
        kind: "date",
        labels: ["Date of birth", "Birthday", "Birth date", "Born", "DOB", "生年月日", "誕生日"],
      },
      age: { kind: "number", labels: ["Age", "Your age", "How old are you", "年齢"] },
      country: { kind: "option", labels: ["Country", "Region", "国"] },
    },
    submit: ["Enter", "Continue", "Confirm", "Verify", "Yes", "はい", "入場", "確認"],
  },
  flight_search: {
    fields: {
      origin: {
        kind: "option",
        labels: ["Origin", "From", "Where from", "Leaving from", "Departure airport", "出発地"],
      },
      destination: {
        kind: "option",
        labels: ["Destination", "To", "Where to", "Going to", "Arrival airport", "目的地", "到着地"],
      },
      date: {
        kind: "date",
        labels: ["Date", "Departure date", "Depart", "Departure", "Departing", "出発日", "搭乗日"],
      },
      return_date: { kind: "date", labels: ["Return date", "Return", "Returning", "復路"] },
      cabin: {
        kind: "option",
        labels: ["Cabin", "Cabin class", "Class", "Travel class", "クラス", "座席クラス"],
        values: { economy: ["Coach", "エコノミー"], business: ["ビジネス"], first: ["ファースト"] },
      },
      baggage: {
        kind: "number",
        labels: ["Baggage", "Checked baggage", "Luggage", "Bags", "手荷物", "荷物"],
      },
      passengers: {
        kind: "number",
        labels: ["Passengers", "Adults", "Travellers", "Travelers", "人数", "大人"],
      },
      stopovers: {
        labels: ["Stopovers", "Stops", "Layovers", "Connections", "乗り継ぎ", "経由"],
        values: { 0: NONSTOP, none: NONSTOP, nonstop: NONSTOP, direct: NONSTOP },
      },
    },
    submit: ["Search", "Search flights", "Find flights", "検索"],
  },
} satisfies Record<string, WorkflowProfile>;

/** What a workflow's field may be called on the page. Its own name comes first. */
export function fieldWordsFor(name: string, profiles: WorkflowProfile[]): FieldWords {
  const own = name.replaceAll("_", " ");
  const known = profiles
    .flatMap(({ fields }) => Object.entries(fields))
    .find(([key, { labels }]) => [key, ...labels].some((label) => wordsOf(label) === wordsOf(own)))?.[1];
  return { ...known, labels: [own, ...(known?.labels ?? [])] };
}
