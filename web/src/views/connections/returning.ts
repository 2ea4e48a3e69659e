/** Strava sends the person back to the page's own address, with its answer in the query. */
import type { Schemas } from "@/api";
import { navigate } from "@/shell/router";

let returned: Schemas["Callback"] | undefined;

/** Moves the answer out of the address, and so out of the browser's history. */
export function noticeReturn(): void {
  const query = new URLSearchParams(location.search);
  const state = query.get("state");
  if (state === null || !(query.has("code") || query.has("error"))) return;
  returned = { state, code: query.get("code"), error: query.get("error"), iss: query.get("iss") };
  history.replaceState(null, "", location.pathname);
  navigate("/connections", { replace: true });
}

/** Gives the answer once. */
export function takeReturn(): Schemas["Callback"] | undefined {
  const answer = returned;
  returned = undefined;
  return answer;
}
