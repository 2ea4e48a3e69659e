/** Small pieces shown wherever a fact is. */
import { CalendarClock, MessageCircle } from "lucide-preact";
import { formatDay } from "@/browser/time";
import { Badge } from "@/components";
import { category, type Fact } from "./wording";

export function CategoryBadge({ name }: { name: string }) {
  const { one, icon } = category(name);
  return (
    <Badge icon={icon} tone={name === "constraint" ? "warning" : "neutral"}>
      {one}
    </Badge>
  );
}

export function Scope({ fact, expired }: { fact: Pick<Fact, "expires_at" | "conversation_id">; expired?: boolean }) {
  return (
    <>
      {fact.expires_at && (
        <Badge icon={CalendarClock}>
          {expired ? `Expired after ${formatDay(fact.expires_at)}` : `Until ${formatDay(fact.expires_at)}`}
        </Badge>
      )}
      {fact.conversation_id && <Badge icon={MessageCircle}>That chat only</Badge>}
    </>
  );
}

export function Quote({ text }: { text: string | null }) {
  if (!text) return null;
  return (
    <p class="quote">
      You said <q dir="auto">{text}</q>
    </p>
  );
}

export function BeforeAfter({ before, after }: { before: string[]; after: string }) {
  if (before.length === 0) return <p dir="auto">{after}</p>;
  return (
    <dl class="before-after">
      <dt>Before</dt>
      {before.map((text) => (
        <dd key={text} dir="auto">
          <del>{text}</del>
        </dd>
      ))}
      <dt>After</dt>
      <dd dir="auto">{after}</dd>
    </dl>
  );
}
