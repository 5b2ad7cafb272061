import { io, type Socket } from "socket.io-client";
import type { ClientEvents, ServerEvents } from "@/server/api/router";

export type LiveSocket = Socket<ServerEvents, ClientEvents>;

export function openSocket({ reconnection = true } = {}): LiveSocket {
  return io({ transports: ["websocket", "polling"], tryAllTransports: true, forceNew: true, reconnection });
}
