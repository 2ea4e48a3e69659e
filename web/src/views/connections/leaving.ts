import type { api } from "@/api";

export const NOT_WITHDRAWN = "Strava may still grant access: remove Wolverine under Settings, My Apps on strava.com.";

/** Deleting our copy of Strava's tokens would leave its access standing, with no way to withdraw it from here.
 *  Gives what the person must still do, if anything. */
export async function releaseStrava(store: typeof api): Promise<string | undefined> {
  const { connections } = await store.get("/connections");
  if (!connections.some(({ service, connected_at }) => service === "strava" && connected_at)) return undefined;
  const { revoked } = await store.delete("/connections/strava");
  return revoked ? undefined : NOT_WITHDRAWN;
}
