import { useState } from "react";
import { createRoot } from "react-dom/client";

export const SERVERS = ["Asia", "Europe", "Europe West", "North America", "Oceania", "South America"];
export const CITIES = ["Amsterdam", "Athens", "Berlin", "Paris", "Parma", "Rome", "Tokyo", "Toronto"];
export const LEVELS = Array.from({ length: 120 }, (_, index) => `Level ${index + 1}`);

/** What the library itself says that the value is. The benchmark reads it, and the engine never does. */
export function tell(value) {
  window.truth = value === null || value === undefined ? null : String(value);
}

/** Answers late, as a server would. */
export function searchCities(query) {
  const found = CITIES.filter((city) => query && city.toLowerCase().includes(query.toLowerCase()));
  return new Promise((resolve) => setTimeout(resolve, 600, found));
}

export function useTold(initial, asText = (value) => value) {
  const [value, setValue] = useState(initial);
  tell(value === null ? null : asText(value));
  return [value, setValue];
}

function chosen(widgets) {
  document.body.insertAdjacentHTML(
    "beforeend",
    '<main style="width:420px;margin:30px auto"><h1>Player settings</h1><p><label>Nickname <input></label></p><div id="widget"></div><p><label>Notes <input></label></p></main>',
  );
  return [widgets[new URLSearchParams(location.search).get("widget")], document.getElementById("widget")];
}

/** Shows the widget that the address names, between two other fields. */
export function showReact(widgets, Wrapper = ({ children }) => children) {
  const [Widget, place] = chosen(widgets);
  createRoot(place).render(
    <Wrapper>
      <Widget />
    </Wrapper>,
  );
}

export function showPlain(widgets) {
  const [build, place] = chosen(widgets);
  build((html) => {
    place.innerHTML = html;
    return place.querySelector("#it");
  });
}

export function selectOf(label, options) {
  return `<label for="it">${label}</label><br><select id="it" style="width:300px"><option></option>${options.map((text) => `<option>${text}</option>`).join("")}</select>`;
}
