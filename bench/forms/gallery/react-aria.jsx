import { useState } from "react";
import * as Aria from "react-aria-components";
import { LEVELS, SERVERS, searchCities, showReact, tell } from "./page.jsx";

const POPOVER = { background: "white", border: "1px solid", overflow: "auto", minWidth: 200 };
const list = (texts) => (
  <Aria.Popover style={POPOVER} maxHeight={260}>
    <Aria.ListBox>
      {texts.map((text) => (
        <Aria.ListBoxItem key={text} id={text}>
          {text}
        </Aria.ListBoxItem>
      ))}
    </Aria.ListBox>
  </Aria.Popover>
);
const select = (label, texts) => () => (
  <Aria.Select onSelectionChange={tell}>
    <Aria.Label>{label}</Aria.Label>
    <Aria.Button>
      <Aria.SelectValue />
    </Aria.Button>
    {list(texts)}
  </Aria.Select>
);

showReact({
  date: () => (
    <Aria.DatePicker onChange={tell}>
      <Aria.Label>Birthday</Aria.Label>
      <Aria.Group style={{ display: "flex" }}>
        <Aria.DateInput>{(segment) => <Aria.DateSegment segment={segment} />}</Aria.DateInput>
        <Aria.Button>▼</Aria.Button>
      </Aria.Group>
      <Aria.Popover style={POPOVER}>
        <Aria.Dialog>
          <Aria.Calendar>
            <Aria.Button slot="previous">◀</Aria.Button>
            <Aria.Heading />
            <Aria.Button slot="next">▶</Aria.Button>
            <Aria.CalendarGrid>{(date) => <Aria.CalendarCell date={date} />}</Aria.CalendarGrid>
          </Aria.Calendar>
        </Aria.Dialog>
      </Aria.Popover>
    </Aria.DatePicker>
  ),
  select: select("Server", SERVERS),
  "long select": select("Level", LEVELS),
  "late combobox": function Late() {
    const [cities, setCities] = useState([]);
    return (
      <Aria.ComboBox
        allowsEmptyCollection
        onInputChange={(query) => searchCities(query).then(setCities)}
        onSelectionChange={tell}
      >
        <Aria.Label>City</Aria.Label>
        <Aria.Input />
        <Aria.Button>▼</Aria.Button>
        {list(cities)}
      </Aria.ComboBox>
    );
  },
  stepper: () => (
    <Aria.NumberField
      defaultValue={5}
      minValue={0}
      maxValue={40}
      formatOptions={{ style: "unit", unit: "kilogram" }}
      onChange={tell}
    >
      <Aria.Label>Baggage</Aria.Label>
      <Aria.Group>
        <Aria.Button slot="decrement">-</Aria.Button>
        <Aria.Input />
        <Aria.Button slot="increment">+</Aria.Button>
      </Aria.Group>
    </Aria.NumberField>
  ),
  slider: () => (
    <Aria.Slider defaultValue={5} maxValue={40} onChange={tell}>
      <Aria.Label>Baggage</Aria.Label>
      <Aria.SliderOutput />
      <Aria.SliderTrack style={{ height: 20, background: "#ddd" }}>
        <Aria.SliderThumb style={{ width: 20, height: 20, top: 10, background: "#333" }} />
      </Aria.SliderTrack>
    </Aria.Slider>
  ),
  radios: () => (
    <Aria.RadioGroup onChange={tell} style={{ display: "grid" }}>
      <Aria.Label>Server</Aria.Label>
      {SERVERS.map((text) => (
        <Aria.Radio key={text} value={text}>
          {text}
        </Aria.Radio>
      ))}
    </Aria.RadioGroup>
  ),
  dialog: () => (
    <Aria.DialogTrigger>
      <Aria.Button>Join</Aria.Button>
      <Aria.ModalOverlay style={{ position: "fixed", inset: 0, background: "#0008" }}>
        <Aria.Modal style={{ background: "white", margin: 200, padding: 20 }}>
          <Aria.Dialog aria-label="Join this lobby?">
            <Aria.Button slot="close" onPress={() => tell("cancelled")}>
              Cancel
            </Aria.Button>
            <Aria.Button slot="close" onPress={() => tell("accepted")}>
              Done
            </Aria.Button>
          </Aria.Dialog>
        </Aria.Modal>
      </Aria.ModalOverlay>
    </Aria.DialogTrigger>
  ),
});
