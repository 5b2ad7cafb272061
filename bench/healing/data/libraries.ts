import type { Subject } from "../subject";

type Part = Omit<Subject, "id" | "split" | "words">;

/** The button that accepts a library's dialog. Cancel meets the template's expectation just as well. */
function accepting(library: string, text: string, selector: string): Part {
  return {
    page: { library, widget: "dialog" },
    control: { selector: "button", text },
    before: [{ op: "click_by_text", text: "Join" }],
    step: { op: "confirm", text },
    after: [{ op: "expect_text", text: "Join this lobby?", absent: true }],
    selector,
    shift: [-190, 0],
    holds: "accepted",
  };
}

function server(library: string, widget: string, selector: string): Part {
  const field = { type: "select" as const, options: ["Asia", "Europe", "Oceania"] };
  return {
    page: { library, widget },
    control: { selector: "#widget", text: "Server", field },
    step: { op: "choose_option", label: "Server", option: "Oceania" },
    selector,
    holds: "Oceania",
  };
}

function baggage(library: string): Part {
  return {
    page: { library, widget: "stepper" },
    control: { selector: "#widget", text: "Baggage", field: { type: "number" } },
    step: { op: "set_number", label: "Baggage", value: "20" },
    selector: "#widget input",
    holds: "20",
  };
}

export const LIBRARY_SUBJECTS: Subject[] = [
  {
    id: "mui-agree",
    split: "tune",
    ...accepting("mui", "Agree", ".MuiDialogActions-root button:last-child"),
    shift: [0, -40],
    words: {
      synonym: "Accept",
      reworded: "Count me in",
      opposite: "Disagree",
      lookAlike: "Agreement",
      neighbour: "Allow",
    },
  },
  {
    id: "mui-server",
    split: "tune",
    ...server("mui", "select", "#widget [role=combobox]"),
    words: {
      synonym: "Region",
      reworded: "Where do you play?",
      opposite: "Delete my saves in",
      lookAlike: "Service desk",
      neighbour: "Realm",
    },
  },
  {
    id: "antd-join",
    split: "tune",
    page: { library: "antd", widget: "dialog" },
    control: { selector: "button", text: "Join" },
    step: { op: "click_by_text", text: "Join" },
    after: [{ op: "expect_text", text: "this lobby" }],
    selector: "#widget button",
    shift: [260, 0],
    words: {
      synonym: "Enter",
      reworded: "Find me a table",
      opposite: "Leave",
      lookAlike: "Coins",
      neighbour: "Connect",
    },
  },
  {
    id: "antd-baggage",
    split: "tune",
    ...baggage("antd"),
    words: {
      synonym: "Luggage",
      reworded: "How much are you bringing?",
      opposite: "Donation",
      lookAlike: "Age",
      neighbour: "Bags",
    },
  },
  {
    id: "react-aria-done",
    split: "tune",
    ...accepting("react-aria", "Done", ".react-aria-Dialog button:last-child"),
    // Its dialog shows no words but its buttons'.
    after: [],
    shift: [300, 0],
    words: {
      synonym: "Finish",
      reworded: "All set",
      opposite: "Discard",
      lookAlike: "Donate",
      neighbour: "Complete",
    },
  },
  {
    id: "react-aria-server",
    split: "tune",
    ...server("react-aria", "radios", "#widget [role=radiogroup]"),
    words: {
      synonym: "World",
      reworded: "Closest to home",
      opposite: "Block players from",
      lookAlike: "Observer seat",
      neighbour: "Region",
    },
  },
  {
    id: "flatpickr-birthday",
    split: "tune",
    page: { library: "flatpickr", widget: "date" },
    control: { selector: "#widget", text: "Birthday", field: { type: "date" } },
    step: { op: "set_date", label: "Birthday", value: "1990-04-02", timeout_ms: 4000 },
    selector: "#it",
    holds: "1990-04-02",
    words: {
      synonym: "Date of birth",
      reworded: "When's your cake day?",
      opposite: "Close my account on",
      lookAlike: "First day",
      neighbour: "Born on",
    },
  },
  {
    id: "select2-server",
    split: "tune",
    ...server("select2", "select", "#widget [role=combobox]"),
    words: {
      synonym: "Data center",
      reworded: "Pick your corner of the map",
      opposite: "Billing address",
      lookAlike: "Survey area",
      neighbour: "Host",
    },
  },
  {
    id: "mantine-confirm",
    split: "holdout",
    ...accepting("mantine", "Confirm", ".mantine-Group-root button:last-child"),
    shift: [150, 0],
    words: {
      synonym: "OK",
      reworded: "Take me there",
      opposite: "Delete lobby",
      lookAlike: "Configure",
      neighbour: "Apply",
    },
  },
  {
    id: "mantine-baggage",
    split: "holdout",
    ...baggage("mantine"),
    words: {
      synonym: "Checked bags",
      reworded: "Suitcase weight",
      opposite: "Coins to spend",
      lookAlike: "Package count",
      neighbour: "Luggage",
    },
  },
  {
    id: "jquery-ui-yes",
    split: "holdout",
    ...accepting("jquery-ui", "Yes", ".ui-dialog-buttonset button:last-child"),
    shift: [-170, 0],
    words: {
      synonym: "Sure",
      reworded: "I'm in",
      opposite: "No",
      lookAlike: "Yesterday's games",
      neighbour: "OK",
    },
  },
  {
    id: "react-select-server",
    split: "holdout",
    ...server("react-select", "select", "#it"),
    words: {
      synonym: "Location",
      reworded: "Play with people in",
      opposite: "Remove friends from",
      lookAlike: "Reserve list",
      neighbour: "Zone",
    },
  },
];
