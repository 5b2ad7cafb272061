import {
  Button,
  Group,
  Input,
  MantineProvider,
  Modal,
  NumberInput,
  Radio,
  Select,
  Slider,
} from "@mantine/core";
import "@mantine/core/styles.css";
import { DateInput, DatePickerInput } from "@mantine/dates";
import "@mantine/dates/styles.css";
import { useState } from "react";
import { LEVELS, SERVERS, searchCities, showReact, tell, useTold } from "./page.jsx";

showReact(
  {
    date: () => <DateInput label="Birthday" onChange={tell} />,
    "date dialog": () => (
      <DatePickerInput label="Birthday" placeholder="Pick one" dropdownType="modal" onChange={tell} />
    ),
    select: () => <Select label="Server" data={SERVERS} onChange={tell} />,
    "long select": () => <Select label="Level" data={LEVELS} onChange={tell} />,
    "late combobox": function Late() {
      const [cities, setCities] = useState([]);
      return (
        <Select
          label="City"
          searchable
          data={cities}
          onSearchChange={(query) => searchCities(query).then(setCities)}
          onChange={tell}
        />
      );
    },
    stepper: () => <NumberInput label="Baggage" suffix=" kg" min={0} max={40} onChange={tell} />,
    slider: () => (
      <Input.Wrapper label="Baggage">
        <Slider defaultValue={5} max={40} onChange={tell} />
      </Input.Wrapper>
    ),
    radios: () => (
      <Radio.Group label="Server" onChange={tell}>
        {SERVERS.map((text) => (
          <Radio key={text} value={text} label={text} />
        ))}
      </Radio.Group>
    ),
    dialog: function Ask() {
      const [state, setState] = useTold("closed");
      return (
        <>
          <Button onClick={() => setState("open")}>Join</Button>
          <Modal title="Join this lobby?" opened={state === "open"} onClose={() => setState("cancelled")}>
            <Group>
              <Button onClick={() => setState("cancelled")}>No, go back</Button>
              <Button onClick={() => setState("accepted")}>Confirm</Button>
            </Group>
          </Modal>
        </>
      );
    },
  },
  MantineProvider,
);
