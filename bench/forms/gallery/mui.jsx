import * as Mui from "@mui/material";
import { DatePicker, LocalizationProvider, MobileDatePicker } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { useState } from "react";
import { LEVELS, SERVERS, searchCities, showReact, tell, useTold } from "./page.jsx";

const picker = (Picker) => () => (
  <Picker label="Birthday" onChange={(date) => tell(date?.format("YYYY-MM-DD"))} />
);
const select = (label, options) => () => {
  const [value, setValue] = useTold("");
  return (
    <Mui.TextField
      select
      fullWidth
      label={label}
      value={value}
      onChange={(event) => setValue(event.target.value)}
    >
      {options.map((text) => (
        <Mui.MenuItem key={text} value={text}>
          {text}
        </Mui.MenuItem>
      ))}
    </Mui.TextField>
  );
};

showReact(
  {
    date: picker(DatePicker),
    "date dialog": picker(MobileDatePicker),
    select: select("Server", SERVERS),
    "long select": select("Level", LEVELS),
    "late combobox": function Late() {
      const [options, setOptions] = useState([]);
      return (
        <Mui.Autocomplete
          options={options}
          filterOptions={(all) => all}
          onInputChange={(_, query) => searchCities(query).then(setOptions)}
          onChange={(_, city) => tell(city)}
          renderInput={(props) => <Mui.TextField {...props} label="City" />}
        />
      );
    },
    slider: () => (
      <>
        <Mui.Typography id="name">Baggage</Mui.Typography>
        <Mui.Slider aria-labelledby="name" defaultValue={5} max={40} onChange={(_, value) => tell(value)} />
      </>
    ),
    radios: () => (
      <Mui.FormControl>
        <Mui.FormLabel id="name">Server</Mui.FormLabel>
        <Mui.RadioGroup aria-labelledby="name" onChange={(_, value) => tell(value)}>
          {SERVERS.map((text) => (
            <Mui.FormControlLabel key={text} value={text} label={text} control={<Mui.Radio />} />
          ))}
        </Mui.RadioGroup>
      </Mui.FormControl>
    ),
    dialog: function Ask() {
      const [state, setState] = useTold("closed");
      return (
        <>
          <Mui.Button onClick={() => setState("open")}>Join</Mui.Button>
          <Mui.Dialog open={state === "open"}>
            <Mui.DialogTitle>Join this lobby?</Mui.DialogTitle>
            <Mui.DialogActions>
              <Mui.Button onClick={() => setState("cancelled")}>Cancel</Mui.Button>
              <Mui.Button onClick={() => setState("accepted")}>Agree</Mui.Button>
            </Mui.DialogActions>
          </Mui.Dialog>
        </>
      );
    },
  },
  ({ children }) => <LocalizationProvider dateAdapter={AdapterDayjs}>{children}</LocalizationProvider>,
);
