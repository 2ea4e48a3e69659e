import { signal } from "@preact/signals";
import { prefer, preferences } from "@/store/preferences";

/** The agent that this tab talks to. A new tab starts with the one last chosen. */
export const agentId = signal(preferences.value.agent);

export function chooseAgent(id: string): void {
  agentId.value = id;
  prefer({ agent: id });
}
