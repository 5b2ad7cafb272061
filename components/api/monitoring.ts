import type { Outputs } from "./trpc";

export type FilterChoices = Outputs["dashboard"]["choices"];
export type Wall = Outputs["dashboard"]["wall"];
export type Figures = Outputs["dashboard"]["figures"];
export type Period = Figures["total"];
export type Activity = Outputs["dashboard"]["activity"];
export type Schedule = Outputs["schedules"]["list"][number];
export type IncidentPage = Outputs["incidents"]["list"];
export type IncidentSummary = IncidentPage["incidents"][number];
export type Incident = Outputs["incidents"]["get"];
export type ChannelList = Outputs["channels"]["list"];
export type Channel = ChannelList["channels"][number];
export type DeliveryPage = Outputs["channels"]["deliveries"];
export type Delivery = DeliveryPage["deliveries"][number];
