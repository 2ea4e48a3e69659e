/** Reads of the current agent's memory that several parts share. */
import { useQuery } from "@/api";
import { agentId } from "./agent";

export const useProposals = (enabled = true) =>
  useQuery("/memory/proposals", { query: { agent_id: agentId.value }, enabled });

export const useAllFacts = (enabled = true) =>
  useQuery("/memory/facts", { query: { agent_id: agentId.value }, enabled });
