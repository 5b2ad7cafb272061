import type { InteractionStep } from "./steps";

/** A step in words, for hints and reports. */
export function describeStep(step: InteractionStep): string {
  const field = "label" in step ? `"${step.label}"` : "selector" in step ? step.selector : "";
  switch (step.op) {
    case "goto":
      return `Open ${step.url}`;
    case "click_by_text":
      return `Click "${step.text}"`;
    case "click":
      return `Click ${step.target}`;
    case "dismiss":
      return `Dismiss ${step.dialog ? `"${step.dialog}"` : "a dialog"} with "${step.text}"`;
    case "drag":
      return `Drag from ${step.from} to ${step.to}`;
    case "press":
      return `Press ${step.key}`;
    case "type":
      return `Type "${step.text}"`;
    case "scroll":
      return step.to ? `Scroll to "${step.to}"` : `Scroll ${step.direction ?? "down"}`;
    case "wait":
      return `Wait ${step.ms} ms`;
    case "wait_for_element":
      return `Wait for ${field}`;
    case "set_value":
    case "set_number":
    case "set_date":
      return `Set ${field} to "${step.value}"`;
    case "choose_option":
      return `Choose "${step.option}" for ${field}`;
    case "submit":
      return "Submit the form";
    case "confirm":
      return step.text ? `Confirm with "${step.text}"` : "Confirm";
    case "screenshot":
      return step.name ?? "Take a picture";
    case "expect_text":
      return `Expect "${step.text}"${step.absent ? " to go" : ""}`;
    case "expect_number":
      return `Expect a number for ${field}`;
    case "expect_js":
      return `Expect ${step.expression}`;
    case "expect_visual":
      return `Ask the model: ${step.question}`;
    case "workflow":
      return `Workflow: ${(step.profile ?? step.goal).replaceAll("_", " ")}`;
    case "play":
      return step.goal ? `Play, with the goal: ${step.goal}` : "Play";
  }
}
