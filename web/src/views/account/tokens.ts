/** The token for each call. When none can be had, the person is asked to sign in over whatever they were doing. */
import type { Session } from "@supabase/auth-js";
import { ApiError } from "@/api";
import { ask } from "./auth";
import { account } from "./remembered";

// Calls that set out together with one expired token share one refresh.
const JUST_REFRESHED_MS = 5_000;

let refreshedAt = Number.NEGATIVE_INFINITY;

async function tokenOf(id: string, pending: Promise<{ data: { session: Session | null } }>): Promise<string> {
  const session = await pending.then(
    ({ data }) => data.session,
    (error: unknown) => {
      if (error instanceof ApiError && [400, 401, 403, 404].includes(error.status)) return null;
      throw error;
    },
  );
  // Another tab may have signed someone else in, and their token must not carry this person's call.
  if (session?.user.id === id) return session.access_token;
  const { askToSignInAgain } = await import("./SignInAgain");
  if (account.value?.id === id) askToSignInAgain();
  throw new ApiError("signed_out", "Your sign-in had ended, so that did not go through. Sign in and try again.");
}

export const current = (id: string) =>
  tokenOf(
    id,
    ask((auth) => auth.getSession()),
  );

export async function refreshed(id: string): Promise<string> {
  if (performance.now() - refreshedAt < JUST_REFRESHED_MS) return current(id);
  const token = await tokenOf(
    id,
    ask((auth) => auth.refreshSession()),
  );
  refreshedAt = performance.now();
  return token;
}
