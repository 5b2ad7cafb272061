const channel = new MessageChannel();
const post = channel.port2.postMessage.bind(channel.port2);
const waiting: (() => void)[] = [];
channel.port1.onmessage = (): void => waiting.shift()?.();

/** Lets the browser run the tasks it has queued. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    waiting.push(resolve);
    post(0);
  });
}
