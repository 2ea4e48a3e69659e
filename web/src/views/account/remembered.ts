/** Whose account the page shows. It is kept apart from the tokens, so that a lapsed one never turns the page to this browser's own data. */
import { signal } from "@preact/signals";
import { type Identity, setIdentity } from "@/api";
import { unreachable } from "@/api/errors";

const KEY = "wolverine-page.account.v1";

export interface Remembered {
  id: string;
  email: string;
  /** Absent in the person's own workspace. */
  workspace?: { id: string; name: string };
}

export const account = signal<Remembered | null>(null);

function stored(): Remembered | null {
  try {
    const { id, email, workspace } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return typeof id === "string" ? { id, email: String(email), ...(workspace?.id && { workspace }) } : null;
  } catch {
    return null;
  }
}

function identityOf({ id, email, workspace }: Remembered): Identity {
  const tokens = () => import("./tokens").catch(() => Promise.reject(unreachable()));
  const shared = workspace && {
    label: `${workspace.name} · ${email}`,
    notice: `You are in ${workspace.name}. Its admins can read the facts that you keep here.`,
    headers: { "Wolverine-Workspace": workspace.id },
  };
  return {
    id: workspace ? `${id}/${workspace.id}` : id,
    label: email,
    token: async () => (await tokens()).current(id),
    refresh: async () => (await tokens()).refreshed(id),
    ...shared,
  };
}

function show(next: Remembered | null): void {
  account.value = next;
  setIdentity(next && identityOf(next));
}

/** Every tab follows. */
export function remember(next: Remembered | null): void {
  if (next) localStorage.setItem(KEY, JSON.stringify({ version: 1, ...next }));
  else localStorage.removeItem(KEY);
  show(next);
}

export function enterWorkspace(workspace: { id: string; name: string; personal: boolean } | null): void {
  if (!account.value) return;
  const { id, email } = account.value;
  const shared = workspace && !workspace.personal && { workspace: { id: workspace.id, name: workspace.name } };
  remember({ id, email, ...shared });
}

export function resume(): void {
  show(stored());
  addEventListener("storage", ({ key }) => (key === KEY || key === null) && show(stored()));
}
