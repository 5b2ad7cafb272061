import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import confirmDate from "flatpickr/dist/esm/plugins/confirmDate/confirmDate.js";
import "flatpickr/dist/plugins/confirmDate/confirmDate.css";
import { showPlain, tell } from "./page.jsx";

const picker = (options) => (show) =>
  flatpickr(show('<label for="it">Birthday</label> <input id="it">'), {
    ...options,
    onChange: (_, text) => tell(text),
  });

showPlain({
  date: picker({}),
  "date dialog": picker({
    altInput: true,
    closeOnSelect: false,
    monthSelectorType: "static",
    plugins: [confirmDate({ showAlways: true })],
  }),
});
