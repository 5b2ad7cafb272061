import { accessCases } from "./cases";

export default accessCases({ procedures: () => ({ "pool.servers": { role: "viewer" } }) });
