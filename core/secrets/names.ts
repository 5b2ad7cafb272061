const SECRET_NAME = /pass(word|code|phrase)|secret|token|api_?key|(^|_)(pass|pin|otp|pwd?)($|_)/i;
const SECRET_LABEL = /pass(word|code|phrase)|\bpin\b|パスワード|暗証|密码/i;

/** A variable with such a name is a secret, whatever else is said of it. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** So is whatever goes into a field with such a label. */
export function isSecretLabel(label: string): boolean {
  return SECRET_LABEL.test(label);
}

/** The name, or the first of `NAME_2`, `NAME_3` and so on that is free. */
export function freeName(name: string, taken: string[]): string {
  for (let count = 1; ; count++) {
    const free = count === 1 ? name : `${name}_${count}`;
    if (!taken.includes(free)) return free;
  }
}
