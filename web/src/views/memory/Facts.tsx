import { Brain, SearchX } from "lucide-preact";
import { useState } from "preact/hooks";
import { type Reply, useQuery } from "@/api";
import { useDebounced } from "@/browser/debounced";
import { Button, Card, EmptyState, Loaded, Select, TextField } from "@/components";
import { agentId } from "./agent";
import { FactRow } from "./FactRow";
import { Proposals } from "./Proposals";
import { useProposals } from "./queries";
import { category, categoryOptions, type Fact, inShownOrder, STATUSES } from "./wording";

type Status = Fact["status"] | "all";
export type Listing = Reply<"get", "/memory/facts">;

const ROWS = 50;
const STATUS_OPTIONS = [...Object.entries(STATUSES), ["all", "Any status"] as const].map(([value, label]) => ({
  value: value as Status,
  label,
}));

export function FactList({ listing, only, withCategory }: { listing: Listing; only?: string; withCategory?: boolean }) {
  const [shown, setShown] = useState(ROWS);
  const facts = listing.facts.filter((fact) => only === undefined || fact.category === only);
  return (
    <ul class="list">
      {facts.slice(0, shown).map((fact) => (
        <FactRow key={fact.id} fact={fact} expired={listing.expired.includes(fact.id)} withCategory={withCategory} />
      ))}
      {facts.length > shown && (
        <li>
          <Button small onClick={() => setShown(shown + ROWS * 4)}>
            Show more ({facts.length - shown} left)
          </Button>
        </li>
      )}
    </ul>
  );
}

function ByCategory({ listing }: { listing: Listing }) {
  return (
    <>
      {inShownOrder(listing.facts.map((fact) => fact.category)).map((name) => (
        <Card
          key={name}
          flush
          title={category(name).many}
          icon={category(name).icon}
          class={name === "constraint" ? "facts constraints" : "facts"}
        >
          <FactList listing={listing} only={name} />
        </Card>
      ))}
    </>
  );
}

export function Facts({ categories, empty, onAdd }: { categories: string[]; empty: boolean; onAdd(): void }) {
  const [typed, setTyped] = useState("");
  const [status, setStatus] = useState<Status>("active");
  const [only, setOnly] = useState("");
  const q = useDebounced(typed.trim());
  const facts = useQuery("/memory/facts", { query: { agent_id: agentId.value, status, category: only, q } });
  const proposals = useProposals().data?.proposals ?? [];

  if (empty) {
    const actions = (
      <>
        <Button variant="primary" href="#/chat">
          Start a chat
        </Button>
        <Button onClick={onAdd}>Add one by hand</Button>
      </>
    );
    return (
      <>
        <Proposals proposals={proposals} />
        <Card>
          <EmptyState icon={Brain} title="Nothing remembered yet" action={actions}>
            Mention a goal, an injury or how you like to train, and it can be kept here for every later answer.
          </EmptyState>
        </Card>
      </>
    );
  }
  return (
    <>
      <Proposals proposals={proposals} />
      <search class="fact-filters">
        <TextField
          label="Search memory"
          hideLabel
          type="search"
          placeholder="Search in your own words"
          maxLength={400}
          value={typed}
          onValue={setTyped}
        />
        <Select label="Status" hideLabel value={status} options={STATUS_OPTIONS} onValue={setStatus} />
        <Select
          label="Show category"
          hideLabel
          value={only}
          options={[{ value: "", label: "Any category" }, ...categoryOptions(categories)]}
          onValue={setOnly}
        />
      </search>
      <Loaded query={facts}>
        {(listing) => {
          if (listing.facts.length === 0) {
            return (
              <EmptyState icon={SearchX} title="No fact matches">
                Try other words, or another status or category.
              </EmptyState>
            );
          }
          if (!q) return <ByCategory listing={listing} />;
          return (
            <Card flush title="Best matches first" class="facts">
              <FactList listing={listing} withCategory />
            </Card>
          );
        }}
      </Loaded>
    </>
  );
}
