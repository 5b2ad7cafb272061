import { type Document, isNode, isScalar, Lexer, LineCounter, Parser, parseDocument, visit } from "yaml";

/** In one map. Those who read it may then compare each name with every other. */
const MAX_NAMES = 1000;
const MAX_DEPTH = 64;

/** Lines and columns count from 1. */
export interface YamlFault {
  line: number;
  column: number;
  message: string;
}

interface Yaml {
  document: Document;
  /** The first, if the text is not YAML. */
  fault: YamlFault | undefined;
  faultAt(offset: number, message: string): YamlFault;
}

function faultInNames(document: Document, faultAt: Yaml["faultAt"]): YamlFault | undefined {
  let fault: YamlFault | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      const bad = items.find(
        ({ key }, index) => seen.add(isScalar(key) ? key.value : {}).size <= index || index >= MAX_NAMES,
      );
      if (!bad) return undefined;
      const message =
        items[MAX_NAMES] === bad ? `A map has over ${MAX_NAMES} names` : "Map keys must be unique";
      fault = faultAt((isNode(bad.key) && bad.key.range?.[0]) || 0, message);
      return visit.BREAK;
    },
  });
  return fault;
}

/** Where lists and maps first lie deeper in one another than the limit. */
function offsetPastDepth(text: string): number | undefined {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (
      parser.stack.length > MAX_DEPTH &&
      parser.stack.filter((token) => "items" in token).length > MAX_DEPTH
    )
      return parser.offset;
  }
  return undefined;
}

/**
 * Reads YAML or JSON from a user. The library's own test for a name given twice, and its quoting of each
 * fault's line, cost the square of the text's length. With `failsafe`, every value is text.
 */
export function readYaml(text: string, schema: "core" | "failsafe" = "core"): Yaml {
  const lineCounter = new LineCounter();
  const options = { schema, lineCounter, uniqueKeys: false, prettyErrors: false, logLevel: "error" } as const;
  const tooDeepAt = offsetPastDepth(text);
  // Only its lines are counted: the library would run out of stack.
  const document = parseDocument(tooDeepAt === undefined ? text : text.replace(/[^\n]/g, " "), options);
  const faultAt = (offset: number, message: string): YamlFault => {
    const { line, col } = lineCounter.linePos(offset);
    return { line: line || 1, column: col || 1, message };
  };
  if (tooDeepAt !== undefined)
    return { document, fault: faultAt(tooDeepAt, `It is nested more than ${MAX_DEPTH} deep`), faultAt };
  const [error] = document.errors;
  const fault = error ? faultAt(error.pos[0], error.message) : faultInNames(document, faultAt);
  return { document, fault, faultAt };
}

/** The text's data. Throws in one line. */
export function dataOf(text: string, maxAliases: number): unknown {
  const { document, fault } = readYaml(text);
  if (fault) throw new Error(`${fault.message} at line ${fault.line}, column ${fault.column}`);
  return valuesOf(document, maxAliases);
}

export function valuesOf(document: Document, maxAliases: number): unknown {
  try {
    // The library counts the anchor too.
    return document.toJS({ maxAliasCount: maxAliases + 1 });
  } catch (error) {
    const isPastLimit = (error as Error).message.startsWith("Excessive alias count");
    throw isPastLimit ? new Error(`Its aliases repeat a value more than ${maxAliases} times`) : error;
  }
}
