import { useEffect } from "preact/hooks";
import { api, useQuery } from "@/api";
import { confirm, Select } from "@/components";
import { toastError } from "@/components/toast";
import { agentId, chooseAgent } from "./agent";

export function useAgents() {
  const agents = useQuery("/agents").data?.agents ?? [];
  return { agents, agent: agents.find(({ id }) => id === agentId.value) };
}

async function offerSharedConstraints(): Promise<void> {
  if ((await api.get("/memory/settings")).share_constraints !== null) return;
  const share_constraints = await confirm({
    title: "Let every agent see your constraints?",
    body: "Each agent has a memory of its own. Allergies, injuries, conditions and medicines can be the one exception, so that none of them advises you without knowing. You can change this in Settings.",
    action: "Share constraints",
    cancel: "Keep separate",
  });
  await api.patch("/memory/settings", { body: { share_constraints } });
}

export function AgentSwitcher() {
  const { agents, agent } = useAgents();
  const first = agents[0];
  // The operator may have removed the agent that this browser last used.
  useEffect(() => {
    if (first && !agent) chooseAgent(first.id);
  }, [first, agent]);

  function choose(id: string): void {
    chooseAgent(id);
    offerSharedConstraints().catch(toastError);
  }

  if (agents.length < 2) return null;
  const options = agents.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <Select label="Agent" hideLabel class="agent-switcher" value={agentId.value} options={options} onValue={choose} />
  );
}
