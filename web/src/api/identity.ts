/** Whose store the page is showing. */
import { signal } from "@preact/signals";
import { announce, onChange } from "@/store/changes";
import { ApiError } from "./errors";
import { exchange } from "./http";
import type { Transport } from "./types";

export interface Identity {
  /** Differs between people, and between one person's workspaces. */
  id: string;
  /** Shown in the navigation: an email address, say. */
  label: string;
  /** Shown above every view: who else can read this store, say. */
  notice?: string;
  token(): Promise<string>;
  /** Called once after a 401. Gives a new token, or null when the person must sign in again. */
  refresh(): Promise<string | null>;
  /** Added to every call. */
  headers?: Record<string, string>;
}

/** Null while signed out. */
export const identity = signal<Identity | null>(null);
/** Counts fresh starts. The shell mounts the view anew on each, which drops whatever was typed or shown. */
export const session = signal(0);

let inFlight = new AbortController();
const resets: (() => void)[] = [];

export const sessionSignal = () => inFlight.signal;

/** For state kept outside components, which must not outlive a change of person or a wipe of the store. */
export function onReset(reset: () => void): void {
  resets.push(reset);
}

function startAfresh(): void {
  inFlight.abort();
  inFlight = new AbortController();
  for (const reset of resets) reset();
  session.value++;
}

export function setIdentity(next: Identity | null): void {
  const changed = next?.id !== identity.value?.id;
  identity.value = next;
  if (changed) startAfresh();
}

onChange("everything", startAfresh);

export function signedIn(who: Identity): Transport {
  return async (call, { signal, onDelta, clearsChat }) => {
    const send = (token: string) => exchange(call, { signal, onDelta, token, headers: who.headers });
    const withFreshToken = async (error: unknown) => {
      const token = error instanceof ApiError && error.status === 401 && (await who.refresh());
      if (!token) throw error;
      return send(token);
    };
    const body = await send(await who.token())
      .catch(withFreshToken)
      .catch((error: unknown) => {
        // Another device got there first, so what is on screen is out of date.
        const outdated = error instanceof ApiError && [404, 409].includes(error.status);
        if (outdated && call.method !== "GET") announce("data");
        throw error;
      });
    if (clearsChat) announce("chats");
    if (call.method !== "GET") await announce("data");
    return body;
  };
}
