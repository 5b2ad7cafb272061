const complain = console.error.bind(console);

/** With Chromium's own error and console message. */
export function refusePlainSockets(): void {
  window.WebSocket = new Proxy(WebSocket, {
    construct(target, args, newTarget): object {
      if (!/^ws:/i.test(String(args[0]))) return Reflect.construct(target, args, newTarget);
      complain(
        `Mixed Content: the page attempted to connect to the insecure WebSocket endpoint '${args[0]}'. This request has been blocked.`,
      );
      throw new DOMException(
        "Failed to construct 'WebSocket': An insecure WebSocket connection may not be initiated from a page loaded over HTTPS.",
        "SecurityError",
      );
    },
  });
}
