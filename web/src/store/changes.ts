/** Tells this tab and the others that stored data changed. Messages carry no content. */
import { isDocumentKey } from "./documents";

/** `data`: read again. `chats`: the open chat must go. `everything`: the store was wiped. */
export type Change = "data" | "chats" | "everything";
type Listener = (elsewhere: boolean) => unknown;

const listeners: Record<Change, Listener[]> = { data: [], chats: [], everything: [] };
const otherTabs = new BroadcastChannel("wolverine");

const tell = (change: Change, elsewhere: boolean) => Promise.all(listeners[change].map((each) => each(elsewhere)));

export function onChange(change: Change, listener: Listener): void {
  listeners[change].push(listener);
}

/** Resolves when this tab has caught up. */
export async function announce(change: Change): Promise<void> {
  otherTabs.postMessage(change);
  await tell(change, false);
}

let settling: ReturnType<typeof setTimeout> | undefined;

/** One write can touch many keys, each with an event of its own. */
function readAgainSoon(): void {
  clearTimeout(settling);
  settling = setTimeout(() => tell("data", true), 30);
}

otherTabs.onmessage = ({ data }: MessageEvent<Change>) => (data === "data" ? readAgainSoon() : tell(data, true));
addEventListener("storage", ({ key }) => {
  if (key === null) tell("everything", true);
  if (key === null || isDocumentKey(key)) readAgainSoon();
});
// Another device may have written, or a night may have passed.
document.addEventListener("visibilitychange", () => document.hidden || readAgainSoon());
