import { formatDate, readTemplateDate } from "@/core/engine/dates";
import type { InteractionStep } from "@/core/template/steps";

interface Task {
  steps: InteractionStep[];
  /** What the library must then hold. Null where the steps ask for the impossible, and must fail. */
  truth: string | null;
}

export interface FormCase extends Task {
  library: string;
  widget: string;
}

function date(value: string): Task {
  const truth = formatDate(readTemplateDate(value, Date.now()) ?? { year: 0, month: 0, day: 0 });
  return { steps: [{ op: "set_date", label: "Birthday", value }], truth };
}

function option(label: string, wanted: string, truth: string | null = wanted): Task {
  return { steps: [{ op: "choose_option", label, option: wanted }], truth };
}

function baggage(value: string, truth: string | null): Task {
  return { steps: [{ op: "set_number", label: "Baggage", value }], truth };
}

const DATES = [date("1990-04-02"), date("today+75")];
const NUMBERS = [baggage("20kg", "20"), baggage("99", null)];
const TASKS = {
  date: DATES,
  "date dialog": DATES,
  select: [option("Server", "Europe"), option("Server", "Antarctica", null)],
  "long select": [option("Level", "Level 97")],
  "late combobox": [option("City", "Parma"), option("City", "Lisbon", null)],
  stepper: NUMBERS,
  slider: NUMBERS,
  radios: [option("Server", "Europe West")],
  dialog: [{ steps: [{ op: "click_by_text", text: "Join" }, { op: "confirm" }], truth: "accepted" }],
} satisfies Record<string, Task[]>;

type Widget = keyof typeof TASKS;
const ALL = Object.keys(TASKS) as Widget[];
const without = (...absent: Widget[]): Widget[] => ALL.filter((widget) => !absent.includes(widget));

/** Each is a page in `gallery`. */
export const LIBRARIES: Record<string, Widget[]> = {
  mui: without("stepper"),
  antd: ALL,
  "react-aria": without("date dialog"),
  flatpickr: ["date", "date dialog"],
  select2: ["select", "long select", "late combobox"],
  mantine: ALL,
  "react-select": ["select", "long select", "late combobox"],
  "react-datepicker": ["date", "date dialog"],
  "jquery-ui": ["date", "select", "late combobox", "stepper", "dialog"],
  choices: ["select", "long select"],
};

export const CASES: FormCase[] = Object.entries(LIBRARIES).flatMap(([library, widgets]) =>
  widgets.flatMap((widget) => TASKS[widget].map((task: Task) => ({ ...task, library, widget }))),
);
