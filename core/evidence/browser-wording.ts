/**
 * How a browser words its refusals, in errors and in the console. Saved runs hold those words as they
 * were, so audits read them through this one table.
 */
export const BROWSER_SAYS = {
  /** WebKit has words of its own. The name is in one of the two groups. */
  nameIsUnknown: /([\w$]+) is not defined|Can't find variable: ([\w$]+)/,
  wasmHasWrongType: /Incorrect response MIME type|unsupported MIME type|Unexpected response MIME type/,
  scriptHasWrongType: /^(Failed to load module script|Refused to execute script).*MIME type/,
  insecure: /^Mixed Content.*blocked|insecure WebSocket/,
  byPolicy: /Content Security Policy|permissions policy|frame is sandboxed|document is sandboxed/i,
  /** A line of a shader's source is at fault. A missing extension may be our own browser's lack. */
  shaderIsWrong: /ERROR: \d+:\d+: (?!.*extension)/,
  programIsInvalid: /useProgram: program not valid|no valid shader program in use/,
  /** A console line that is worth keeping for any of the above. */
  anyRefusal:
    /Content Security Policy|permissions policy|sandboxed|^Mixed Content|MIME type|Content-Encoding|ERROR: \d+:\d+: |program not valid|no valid shader program/i,
};
