import Select from "react-select";
import AsyncSelect from "react-select/async";
import { LEVELS, SERVERS, searchCities, showReact, tell } from "./page.jsx";

const optionsOf = (texts) => texts.map((value) => ({ value, label: value }));
const labelled = (label, Control, props) => () => (
  <>
    <label htmlFor="it">{label}</label>
    <Control inputId="it" onChange={({ value }) => tell(value)} {...props} />
  </>
);

showReact({
  select: labelled("Server", Select, { options: optionsOf(SERVERS) }),
  "long select": labelled("Level", Select, { options: optionsOf(LEVELS), isSearchable: false }),
  "late combobox": labelled("City", AsyncSelect, {
    loadOptions: (query) => searchCities(query).then(optionsOf),
  }),
});
