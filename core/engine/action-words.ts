import { wordsOf } from "./text-match";

const NEGATIVE =
  /\b(cancel|close|back|no|not|don t|never|later|delete|remove|reset|clear|discard|decline|reject|deny|quit|exit|leave|log ?out|sign ?out|forgot|how to|abbrechen|annuler|cancelar)\b|キャンセル|取消|取り消|中止|閉じる|戻る|いいえ|削除|クリア/;

/** Words that accept, from the surest to the least sure. */
const ACCEPTING = [
  /^(done|ok|okay|apply|confirm|完了|確定|決定|適用|确定|确认)$/,
  /^(submit|send|save|search|find|sign ?in|log ?in|continue|yes|accept|agree|i agree|verify|送信|提出|実行|検索|ログイン|はい|同意する|保存|登录|搜索)$/,
  /^(next|enter|go|select|set|choose|join|start|play|proceed|got it|次へ|入場|スタート)$/,
  /^(done|apply|confirm|submit|save|search|find|show|sign in|log in|continue|yes|accept|enter|join|i am|i m|i agree) |(検索|送信|確定)する?$/,
];

export function isNegative(text: string): boolean {
  return NEGATIVE.test(wordsOf(text));
}

/** From 0 to 1: how surely a button with this text accepts or sends what is on the screen. */
export function acceptance(text: string): number {
  const rank = ACCEPTING.findIndex((pattern) => pattern.test(wordsOf(text)));
  return rank < 0 ? 0 : 1 - rank * 0.08;
}

export function saysRefusal(text: string): boolean {
  return /\b(invalid|incorrect|wrong|error|failed|required|denied|not (valid|allowed|found|match|old enough)|must be|try again|too young)\b|エラー|正しくありません|間違|必須|失敗|入力してください/.test(
    wordsOf(text),
  );
}
