import { CircleSlash, Undo2 } from "lucide-preact";
import { api, useQuery } from "@/api";
import { Button, Dialog, ErrorNote, Loaded, useAction } from "@/components";
import { Timeline } from "./History";
import { CategoryBadge, Quote, Scope } from "./parts";
import { useAllFacts } from "./queries";
import { type Fact, ORIGINS, QUOTE_CAVEAT } from "./wording";

/** Where a fact came from and what has happened to it. */
export function FactDetails({ fact, expired, onClose }: { fact: Fact; expired: boolean; onClose(): void }) {
  const params = { fact_id: fact.id };
  const history = useQuery("/memory/facts/{fact_id}/history", { params });
  const facts = useAllFacts().data?.facts ?? [];
  const successor = facts.find(({ id }) => id === fact.superseded_by);
  const replaced = facts.filter((each) => each.superseded_by === fact.id);
  const active = fact.status === "active";
  const flip = useAction(async () => {
    const body = { status: active ? "retracted" : "active", if_updated_at: fact.updated_at } as const;
    await api.patch("/memory/facts/{fact_id}", { params, body });
    onClose();
  });

  return (
    <Dialog title="History of this fact" onClose={onClose}>
      <div class="stack tight">
        <p class="fact-sample">{fact.content}</p>
        <div class="row">
          <CategoryBadge name={fact.category} />
          <Scope fact={fact} expired={expired} />
          <span class="hint">
            {ORIGINS[fact.origin]}
            {fact.origin !== "typed" && `, ${Math.round(fact.confidence * 100)}% confidence`}
          </span>
        </div>
        <Quote text={fact.evidence} />
        {fact.evidence && <p class="hint">{QUOTE_CAVEAT}</p>}
        {successor && <p class="small">Replaced by: {successor.content}</p>}
        {replaced.map((old) => (
          <p key={old.id} class="small">
            Took the place of: <del>{old.content}</del>
          </p>
        ))}
      </div>
      <Loaded query={history}>{({ events }) => <Timeline events={events.toReversed()} />}</Loaded>
      <ErrorNote error={flip.error} />
      <div class="row">
        <Button icon={active ? CircleSlash : Undo2} onClick={flip.run}>
          {active ? "Mark as no longer true" : "Make it current again"}
        </Button>
      </div>
    </Dialog>
  );
}
