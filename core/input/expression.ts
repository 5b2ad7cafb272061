import { type Program, parse, type Token } from "acorn";

export const MAX_EXPRESSION_LENGTH = 500;

/** As the page evaluates it. The line break ends a comment. */
const wrapped = (text: string): string => `(${text}\n)`;

function read(text: string, onToken?: Token[]): Program {
  return parse(wrapped(text), { ecmaVersion: "latest", preserveParens: true, onToken });
}

/** What keeps a text from being one JavaScript expression, or null. It is parsed, and never run. */
export function expressionFault(text: string): string | null {
  try {
    const [statement, ...others] = read(text).body;
    // "a) + (b" parses too.
    const isOne =
      statement?.type === "ExpressionStatement" && statement.expression.type === "ParenthesizedExpression";
    return isOne && others.length === 0 ? null : "is not one JavaScript expression";
  } catch (error) {
    const { message, pos = 0 } = error as Error & { pos?: number };
    // The parser's own line and column count the bracket.
    const why = message.replace(/ \(\d+:\d+\)$/, "");
    return `is not a JavaScript expression: ${pos > text.length ? "it ends too soon" : `${why} at character ${pos}`}`;
  }
}

/** The tokens of a valid expression, each with its kind and its place in the text. */
export function tokensOf(text: string): { kind: string; start: number; end: number }[] {
  const tokens: Token[] = [];
  read(text, tokens);
  return tokens.map(({ type, start, end }) => ({ kind: type.label, start: start - 1, end: end - 1 }));
}
