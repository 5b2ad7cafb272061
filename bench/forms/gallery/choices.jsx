import Choices from "choices.js";
import "choices.js/public/assets/styles/choices.css";
import { LEVELS, SERVERS, selectOf, showPlain, tell } from "./page.jsx";

const select = (label, texts, options) => (show) => {
  const element = show(selectOf(label, texts));
  element.addEventListener("change", () => tell(element.value));
  return new Choices(element, { shouldSort: false, ...options });
};

showPlain({
  select: select("Server", SERVERS),
  "long select": select("Level", LEVELS, { searchEnabled: false }),
});
