/** Routes live in the hash (#/memory/history?x=1), so that any static host can serve the page. */
import { signal } from "@preact/signals";

export interface Route {
  /** The first part of the path, or "" at home. */
  view: string;
  /** The other parts. */
  rest: string[];
  query: URLSearchParams;
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function current(): Route {
  const [, path = "", query] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  const [view = "", ...rest] = path.split("/").filter(Boolean).map(decoded);
  return { view, rest, query: new URLSearchParams(query) };
}

export const route = signal(current());

/** For example `navigate("/memory/history")`. A link needs only `href="#/memory/history"`. */
export function navigate(path: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", `#${path}`);
  route.value = current();
}

addEventListener("hashchange", () => {
  route.value = current();
});
