import { Button, DatePicker, Form, InputNumber, Modal, Radio, Select, Slider } from "antd";
import { useState } from "react";
import { LEVELS, SERVERS, searchCities, showReact, tell, useTold } from "./page.jsx";

const optionsOf = (texts) => texts.map((value) => ({ value, label: value }));
const item = (label, control) => (
  <Form layout="vertical">
    <Form.Item label={label} name="it">
      {control}
    </Form.Item>
  </Form>
);
const tellDate = (date) => tell(date?.format("YYYY-MM-DD"));

showReact({
  date: () => item("Birthday", <DatePicker onChange={tellDate} />),
  "date dialog": () => item("Birthday", <DatePicker needConfirm inputReadOnly onChange={tellDate} />),
  select: () => item("Server", <Select options={optionsOf(SERVERS)} onChange={tell} />),
  "long select": () => item("Level", <Select options={optionsOf(LEVELS)} onChange={tell} />),
  "late combobox": function Late() {
    const [cities, setCities] = useState([]);
    const onSearch = (query) => searchCities(query).then(setCities);
    return item(
      "City",
      <Select showSearch={{ filterOption: false, onSearch }} options={optionsOf(cities)} onChange={tell} />,
    );
  },
  stepper: () => item("Baggage", <InputNumber min={0} max={40} suffix="kg" onChange={tell} />),
  slider: () => item("Baggage", <Slider max={40} onChange={tell} />),
  radios: () =>
    item("Server", <Radio.Group options={SERVERS} onChange={(event) => tell(event.target.value)} />),
  dialog: function Ask() {
    const [state, setState] = useTold("closed");
    return (
      <>
        <Button onClick={() => setState("open")}>Join</Button>
        <Modal
          title="Join this lobby?"
          open={state === "open"}
          onOk={() => setState("accepted")}
          onCancel={() => setState("cancelled")}
        />
      </>
    );
  },
});
