import dayjs from "dayjs";
import DatePicker from "react-datepicker";
import "react-datepicker/dist/react-datepicker.css";
import { showReact, useTold } from "./page.jsx";

function Picker(props) {
  const [date, setDate] = useTold(null, (value) => dayjs(value).format("YYYY-MM-DD"));
  return (
    <>
      <label htmlFor="it">Birthday</label>{" "}
      <DatePicker id="it" selected={date} onChange={setDate} {...props} />
    </>
  );
}

showReact({
  date: Picker,
  "date dialog": () => (
    <Picker withPortal showMonthDropdown showYearDropdown dropdownMode="select" dateFormat="dd.MM.yyyy" />
  ),
});
