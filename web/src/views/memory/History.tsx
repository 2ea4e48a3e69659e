import { History as Clock } from "lucide-preact";
import { useState } from "preact/hooks";
import { type Schemas, useQuery } from "@/api";
import { formatMoment } from "@/browser/time";
import { Button, Card, EmptyState, Loaded } from "@/components";
import { agentId } from "./agent";
import { useAllFacts } from "./queries";
import type { Fact } from "./wording";

type Event = Schemas["Event"];

const PAGE = 100;
const KINDS: Record<Event["kind"], string> = {
  created: "Added",
  edited: "Edited",
  confirmed: "Confirmed",
  superseded: "Replaced",
  retracted: "Marked as no longer true",
  restored: "Brought back",
  deleted: "Forgotten",
};
const ACTORS: Record<Event["actor"], string> = {
  person: "by you",
  extractor: "by Wolverine, from a chat",
  provider: "by the memory provider",
};

/** With `facts`, each event also names the fact that it is about. */
export function Timeline({ events, facts }: { events: Event[]; facts?: Map<string, Fact> }) {
  return (
    <ol class="timeline">
      {events.map((event) => {
        const fact = facts?.get(event.fact_id);
        return (
          <li key={event.id} data-kind={event.kind}>
            <p class="row spread small">
              <span>
                <strong>{KINDS[event.kind]}</strong> <span class="muted">{ACTORS[event.actor]}</span>
              </span>
              <time class="hint" dateTime={event.at}>
                {formatMoment(event.at)}
              </time>
            </p>
            {facts && <p class={fact ? undefined : "muted"}>{fact?.content ?? <em>Wording erased</em>}</p>}
            {event.previous_content && (
              <p class="muted small">
                Was: <del>{event.previous_content}</del>
              </p>
            )}
          </li>
        );
      })}
    </ol>
  );
}

export function History() {
  const history = useQuery("/memory/history", { query: { agent_id: agentId.value } });
  const facts = useAllFacts();
  const [shown, setShown] = useState(PAGE);
  const byId = new Map(facts.data?.facts.map((fact) => [fact.id, fact]));
  return (
    <Loaded query={facts.data ? history : { ...facts, data: undefined }}>
      {({ events }) => (
        <Card>
          {events.length === 0 ? (
            <EmptyState icon={Clock} title="Nothing has happened yet">
              Every change to memory is listed here, with who made it and when.
            </EmptyState>
          ) : (
            <Timeline events={events.slice(0, shown)} facts={byId} />
          )}
          {events.length > shown && <Button onClick={() => setShown(shown + PAGE)}>Show earlier changes</Button>}
        </Card>
      )}
    </Loaded>
  );
}
