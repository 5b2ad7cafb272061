import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colour = (name: string): string => `var(--color-${name})`;

/** In the app's own colours, which follow light and dark. */
export const editorLook: Extension = [
  EditorView.theme({
    "&": { borderRadius: "inherit" },
    "&.cm-focused": { outline: `2px solid ${colour("accent")}` },
    ".cm-scroller": {
      fontFamily: "var(--font-mono)",
      fontSize: "13px",
      lineHeight: "1.7",
      borderRadius: "inherit",
    },
    ".cm-content, .cm-gutter": { minHeight: "18rem" },
    ".cm-content": { padding: "10px 0", caretColor: colour("ink") },
    ".cm-gutters": { backgroundColor: colour("sunken"), color: colour("muted"), border: "none" },
    ".cm-lineNumbers .cm-gutterElement": { padding: "0 2px 0 12px" },
    ".cm-tooltip": {
      backgroundColor: colour("card"),
      border: `1px solid ${colour("line-strong")}`,
      borderRadius: "8px",
      overflow: "hidden",
    },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 10px" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
      backgroundColor: colour("accent-soft"),
      color: colour("accent"),
    },
    ".cm-completionDetail": { color: colour("muted"), fontFamily: "var(--font-sans)", fontStyle: "normal" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: colour("accent") },
      { tag: tags.string, color: colour("good") },
      { tag: [tags.comment, tags.punctuation], color: colour("muted") },
    ]),
  ),
];
