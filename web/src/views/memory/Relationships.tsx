import "./relationships.css";
import { Waypoints, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api, type Schemas, useQuery } from "@/api";
import { formatDay } from "@/browser/time";
import { Card, confirm, EmptyState, IconButton, Loaded, Notice } from "@/components";
import { agentId } from "./agent";

type Relation = Schemas["ListedRelation"];

const roomForTwoSides = matchMedia("(min-width: 64rem)");
const named = (term: string) => (term === "User" ? "You" : term);
const link = (relation: Relation) => relation.predicate.replaceAll("_", " ");
const sentence = (relation: Relation) => [named(relation.subject), link(relation), named(relation.object)].join(" → ");

async function remove(relation: Relation): Promise<void> {
  const body = `${sentence(relation)}. The fact that it came from stays; forget that under Facts.`;
  if (await confirm({ title: "Delete this relationship?", body, action: "Delete", danger: true })) {
    await api.delete("/memory/facts/relations/{relation_id}", { params: { relation_id: relation.id } });
  }
}

/** Nodes of equal height in a column, and a curve from the middle of the hub's edge to each. */
function Branches({ relations, side }: { relations: Relation[]; side: "left" | "right" }) {
  const count = relations.length;
  return (
    <div class={`branches ${side}`}>
      <svg viewBox={`0 0 2 ${count || 1}`} preserveAspectRatio="none" aria-hidden="true">
        {relations.map(({ id }, row) => (
          <path key={id} d={`M0 ${count / 2}C1.2 ${count / 2} 0.6 ${row + 0.5} 2 ${row + 0.5}`} />
        ))}
      </svg>
      <ul>
        {relations.map((relation) => (
          <li key={relation.id}>
            <span class="grow">
              <span class="hint block">
                {link(relation)}
                {relation.expires_at && `, until ${formatDay(relation.expires_at)}`}
                {relation.session_scoped && ", in one chat"}
              </span>
              <strong dir="auto">{named(relation.object)}</strong>
            </span>
            <IconButton small icon={X} label={`Delete: ${sentence(relation)}`} onClick={() => remove(relation)} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function Star({ subject, relations, twoSides }: { subject: string; relations: Relation[]; twoSides: boolean }) {
  const onLeft = twoSides ? Math.floor(relations.length / 2) : 0;
  return (
    <figure class={onLeft ? "star two-sided" : "star"} aria-label={`Relationships of ${named(subject)}`}>
      <span class="hub">{named(subject)}</span>
      {onLeft > 0 && <Branches side="left" relations={relations.slice(0, onLeft)} />}
      <Branches side="right" relations={relations.slice(onLeft)} />
    </figure>
  );
}

export function Relationships({ enabled }: { enabled: boolean }) {
  const query = useQuery("/memory/facts/relations", { query: { agent_id: agentId.value } });
  const [twoSides, setTwoSides] = useState(roomForTwoSides.matches);
  useEffect(() => {
    const follow = () => setTwoSides(roomForTwoSides.matches);
    roomForTwoSides.addEventListener("change", follow);
    return () => roomForTwoSides.removeEventListener("change", follow);
  }, []);

  return (
    <>
      {!enabled && (
        <Notice>
          Relationships are turned off in <a href="#/settings">Settings</a>, so none are learned or sent.
        </Notice>
      )}
      <Loaded query={query}>
        {({ relations }) => (
          <Card>
            {relations.length === 0 && (
              <EmptyState icon={Waypoints} title="No relationships yet">
                Mention your coach, your club or where you live in a chat, and they are drawn here.
              </EmptyState>
            )}
            {[...Map.groupBy(relations, (relation) => relation.subject)].map(([subject, own]) => (
              <Star
                key={subject}
                subject={subject}
                relations={own.toSorted((a, b) => a.predicate.localeCompare(b.predicate))}
                twoSides={twoSides}
              />
            ))}
          </Card>
        )}
      </Loaded>
    </>
  );
}
