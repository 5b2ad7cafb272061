import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { type Diagnostic, linter, lintGutter } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { parseTemplate } from "@/core/template/parse";
import { completeTemplate } from "./complete-template";
import { editorLook } from "./editor-look";

interface Props {
  value: string;
  readOnly: boolean;
  onChange(value: string): void;
}

function faultsIn(text: Text): (Diagnostic & { line: number })[] {
  return parseTemplate(text.toString()).errors.map(({ line, column, message }) => {
    const { from, to } = text.line(Math.min(line, text.lines));
    return { line, from: Math.min(from + column - 1, to), to, message, severity: "error" };
  });
}

/** Tab is left to the browser, so that the keyboard can always leave. */
export function CodeEditor({ value, readOnly, onChange }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const [faults, setFaults] = useState<ReturnType<typeof faultsIn>>();
  const changed = useEffectEvent(onChange);
  const current = useEffectEvent(() => value);

  useEffect(() => {
    const lint = ({ state }: EditorView): Diagnostic[] => {
      const found = faultsIn(state.doc);
      setFaults(found);
      return found;
    };
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: current(),
      extensions: [
        lineNumbers(),
        history(),
        yaml(),
        autocompletion({ override: [completeTemplate], icons: false }),
        linter(lint, { delay: 300 }),
        lintGutter(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        editorLook,
        EditorView.lineWrapping,
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ "aria-label": "Template YAML", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [readOnly]);

  // As an edit, so that opening a file or rolling back can be undone.
  useEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== value)
      view.current?.dispatch({ changes: { from: 0, to: doc.length, insert: value } });
  }, [value]);

  function goTo(position: number): void {
    const anchor = Math.min(position, view.current?.state.doc.length ?? 0);
    view.current?.dispatch({ selection: { anchor }, scrollIntoView: true });
    view.current?.focus();
  }

  return (
    <div className="space-y-2">
      <div ref={parent} className="rounded-lg border border-line-strong" />
      <section aria-label="Errors" aria-live="polite" className="min-h-6">
        {faults?.length === 0 && <p className="text-muted">No errors.</p>}
        {faults?.map(({ line, from, message }) => (
          <button
            key={`${from} ${message}`}
            type="button"
            onClick={() => goTo(from)}
            className="wrap-anywhere block min-h-6 text-left text-bad hover:underline"
          >
            Line {line}: {message}
          </button>
        ))}
      </section>
    </div>
  );
}
