import $ from "jquery";
import select2 from "select2";
import "select2/dist/css/select2.css";
import { LEVELS, SERVERS, searchCities, selectOf, showPlain, tell } from "./page.jsx";

select2(window, $);
const select = (label, texts, options) => (show) =>
  $(show(selectOf(label, texts)))
    .select2({ placeholder: "Choose", ...options })
    .on("change", ({ target }) => tell(target.value));
const transport = ({ data }, done) => {
  searchCities(data.term ?? "").then((cities) =>
    done({ results: cities.map((text) => ({ id: text, text })) }),
  );
};

showPlain({
  select: select("Server", SERVERS),
  "long select": select("Level", LEVELS, { minimumResultsForSearch: Number.POSITIVE_INFINITY }),
  "late combobox": select("City", [], { ajax: { transport }, minimumInputLength: 2 }),
});
