import "./jquery-global.js";
import $ from "jquery";
import "jquery-ui-dist/jquery-ui.js";
import "jquery-ui-dist/jquery-ui.css";
import { SERVERS, searchCities, selectOf, showPlain, tell } from "./page.jsx";

const input = (label) => `<label for="it">${label}</label> <input id="it">`;

showPlain({
  date: (show) =>
    $(show(input("Birthday"))).datepicker({
      changeYear: true,
      yearRange: "1950:2040",
      onSelect: (text) => tell($.datepicker.formatDate("yy-mm-dd", new Date(text))),
    }),
  select: (show) =>
    $(show(selectOf("Server", SERVERS))).selectmenu({ change: (_, { item }) => tell(item.value) }),
  "late combobox": (show) =>
    $(show(input("City"))).autocomplete({
      source: ({ term }, done) => searchCities(term).then(done),
      select: (_, { item }) => tell(item.value),
    }),
  stepper: (show) =>
    $(show(input("Baggage"))).spinner({ min: 0, max: 40, change: ({ target }) => tell(target.value) }),
  dialog: (show) =>
    $(show('<button id="it">Join</button>')).on("click", () => {
      const answer = (word) => () => {
        tell(word);
        box.dialog("close");
      };
      const box = $("<p>Join this lobby?</p>").dialog({
        modal: true,
        buttons: { Cancel: answer("cancelled"), Yes: answer("accepted") },
      });
    }),
});
